/* Ticks at the starts of hours, days, months and years, in UTC. */
#include <math.h>
#include <time.h>

#include "base/arithmetic.h"
#include "base/clock.h"
#include "chart/axis.h"

enum { MONTHS_IN_YEAR = 12 };

typedef struct {
	int seconds, months; /* one of them is 0 */
	const char *format;
} CalendarStep;

static const CalendarStep steps[] = {
    {1, 0, "%H:%M:%S"},
    {10, 0, "%H:%M:%S"},
    {MINUTE, 0, "%H:%M"},
    {5 * MINUTE, 0, "%H:%M"},
    {15 * MINUTE, 0, "%H:%M"},
    {HOUR, 0, "%H:%M"},
    {3 * HOUR, 0, "%H:%M"},
    {6 * HOUR, 0, "%H:%M"},
    {DAY, 0, "%b %-d"},
    {2 * DAY, 0, "%b %-d"},
    {7 * DAY, 0, "%b %-d"},
    {14 * DAY, 0, "%b %-d"},
    {0, 1, "%b %Y"},
    {0, 2, "%b %Y"},
    {0, 3, "%b %Y"},
    {0, 6, "%b %Y"},
    {0, 12, "%Y"},
    {0, 24, "%Y"},
    {0, 60, "%Y"},
    {0, 240, "%Y"},
    {0, 1200, "%Y"},
    {0, 12000, "%Y"},
};

static struct tm date_of(double seconds)
{
	time_t time = (time_t)seconds;
	struct tm date = {0};
	gmtime_r(&time, &date);
	return date;
}

/* The `number`th tick, counting from the last one that is not after `start`. */
static double tick_after(double start, CalendarStep step, int number)
{
	if (step.seconds)
		return (floor(start / step.seconds) + number) * step.seconds;
	struct tm date = date_of(start);
	int months = date.tm_year * MONTHS_IN_YEAR + date.tm_mon;
	struct tm tick = {.tm_mon = (months / step.months + number) * step.months, .tm_mday = 1};
	return (double)timegm(&tick);
}

static bool tick_by(Axis *axis, CalendarStep step, double room)
{
	axis->tick_count = 0;
	for (int number = 1; tick_after(axis->low, step, number) <= axis->high; number++) {
		if ((double)axis->tick_count + 1 > clamped(room, FEWEST_TICKS, MOST_TICKS))
			return false;
		axis->ticks[axis->tick_count++].value = tick_after(axis->low, step, number);
	}
	return true;
}

void axis_tick_dates(Axis *axis, double room)
{
	size_t step = 0;
	while (!tick_by(axis, steps[step], room) && step + 1 < COUNT(steps))
		step++;
	for (size_t i = 0; i < axis->tick_count; i++) {
		struct tm date = date_of(axis->ticks[i].value);
		bool is_midnight = !date.tm_hour && !date.tm_min && !date.tm_sec;
		const char *format = steps[step].seconds && is_midnight ? "%b %-d" : steps[step].format;
		if (!i && steps[step].seconds >= DAY)
			format = "%b %-d, %Y";
		char label[32];
		axis->ticks[i].label = keep((Str){label, strftime(label, sizeof label, format, &date)});
	}
}
