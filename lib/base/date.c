#include "base/date.h"

#include <time.h>

#include "base/clock.h"
#include "base/mem.h"

enum { TM_FIRST_YEAR = 1900 };

/* Removes exactly `digits` digits, if their number is at most `most`. */
static bool take_number(Str *text, size_t digits, int most, int *number)
{
	int value = 0;
	for (size_t i = 0; i < digits; i++) {
		if (i == text->n || !is_digit(text->p[i]))
			return false;
		value = value * 10 + (text->p[i] - '0');
	}
	if (value > most)
		return false;
	*text = str_skip(*text, digits);
	*number = value;
	return true;
}

static bool take_day(Str *text, double *seconds)
{
	int year, month, day;
	if (!take_number(text, 4, 9999, &year) || !str_take(text, "-") ||
	    !take_number(text, 2, 12, &month) || !str_take(text, "-") ||
	    !take_number(text, 2, 31, &day))
		return false;
	struct tm calendar = {.tm_year = year - TM_FIRST_YEAR, .tm_mon = month - 1, .tm_mday = day};
	*seconds = (double)timegm(&calendar);
	return calendar.tm_mon == month - 1; /* timegm turns 30 February into March */
}

static bool take_time(Str *text, double *seconds)
{
	int hour, minute, second = 0;
	if (!take_number(text, 2, 23, &hour) || !str_take(text, ":") ||
	    !take_number(text, 2, 59, &minute) ||
	    (str_take(text, ":") && !take_number(text, 2, 60, &second)))
		return false;
	*seconds += hour * HOUR + minute * MINUTE + second;
	double fraction = 0, place = 1;
	if (str_take(text, ".") || str_take(text, ","))
		for (int digit; take_number(text, 1, 9, &digit);)
			fraction += digit * (place /= 10);
	*seconds += fraction;
	return true;
}

static bool apply_zone(Str zone, double *seconds)
{
	if (is_one_of(zone, WORDS("", "Z", "UTC")))
		return true;
	bool east = str_take(&zone, "+");
	int hours, minutes = 0;
	if ((!east && !str_take(&zone, "-")) || !take_number(&zone, 2, 23, &hours))
		return false;
	if ((str_take(&zone, ":") || zone.n) && !take_number(&zone, 2, 59, &minutes))
		return false;
	int offset = hours * HOUR + minutes * MINUTE;
	*seconds -= east ? offset : -offset;
	return !zone.n;
}

bool date_parse(Str text, double *seconds)
{
	if (!take_day(&text, seconds))
		return false;
	if (!text.n)
		return true;
	return (str_take(&text, "T") || str_take(&text, " ")) && take_time(&text, seconds) &&
	       apply_zone(str_trim(text), seconds);
}

const char *date_now(void)
{
	struct timespec now;
	struct tm calendar;
	char text[sizeof "2026-01-31T23:59:59"];
	clock_gettime(CLOCK_REALTIME, &now);
	strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &calendar));
	return keepf("%s.%06ldZ", text, now.tv_nsec / (NS_PER_SECOND / US_PER_SECOND));
}
