#include "history/newest.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "comparison/comparison.h"

enum { MOST_POINTS = 10 };

/* The points before those in question. */
typedef struct {
	const Timeline *timeline;
	size_t end;
	bool logarithmic;
	Level level;
	double furthest; /* that any of them has lately been off */
	double least;    /* change that counts */
} Past;

static Past past_of(const Timeline *timeline, size_t end, size_t since, LeastChange least,
                    double least_noise)
{
	enum { LATELY = 30 };
	Past past = {.timeline = timeline, .end = end};
	double scaled[LEVEL_POINTS];
	size_t n = timeline_scaled(timeline, end, scaled, &past.logarithmic);
	past.level =
	    level_of(scaled, n, timeline_worse_side(timeline), since - size_min(since, end - n));
	for (size_t i = n - size_min(n, LATELY); i < n; i++)
		past.furthest = fmax(past.furthest, fabs(past.level.residuals[i]));
	double unit = past.logarithmic ? 1 : fabs(past.level.level);
	past.least = unit * (past.level.is_exact ? least.exact : least.noisy);
	if (past.level.noise > 0)
		past.level.noise = fmax(past.level.noise, unit * least_noise);
	return past;
}

/* By the number of runs, the last row serving for more. In Gaussian noise each lets about one night
 * in 10,000 through. A few runs in a row tend to share their luck. */
static const struct {
	double times_the_noise, times_the_furthest, repeated;
} bars[] = {{5, 2, 0},   {3.5, 1, 0.5}, {3, 0, 0.5}, {1.5, 0, 0},
            {1.2, 0, 0}, {1, 0, 0},     {0.8, 0, 0}, {0.7, 0, 0}};

static Newest hold_against(const Past *past, const double *values, size_t n)
{
	double changes[MOST_POINTS] = {0};
	for (size_t i = 0; i < n; i++)
		changes[i] = (past->logarithmic ? log(values[i]) : values[i]) - past->level.level;
	Newest newest = {.first = past->end,
	                 .runs = n,
	                 .level = past->logarithmic ? exp(past->level.level) : past->level.level,
	                 .value = median_of(values, n)};
	double change = changes[0];
	for (size_t i = 1; i < n; i++)
		change =
		    changes[i] * change <= 0 ? 0 : copysign(fmin(fabs(changes[i]), fabs(change)), change);
	size_t row = size_min(n, COUNT(bars)) - 1;
	double size = fabs(change), noise = past->level.noise;
	if (size <= bars[row].times_the_furthest * past->furthest || size < past->least)
		return newest;
	newest.kind = n == 1 && past->end >= FEWEST_NOISY_POINTS ? NEWEST_STANDS_OUT : NEWEST_USUAL;
	if (is_on_worse_side(change, timeline_worse_side(past->timeline)) &&
	    size > noise * bars[row].times_the_noise &&
	    size > noise *
	               level_bar(past->level.points, n, bars[row].repeated, past->timeline->suite_size))
		newest.kind = n >= SETTLING_RUNS ? NEWEST_CONFIRMED : NEWEST_SUSPECT;
	return newest;
}

static void keep_graver(Newest *kept, Newest found)
{
	if (found.kind > kept->kind || (found.kind == kept->kind && found.kind >= NEWEST_SUSPECT))
		*kept = found;
}

Newest newest_of(const Timeline *timeline, const RecentWindow *window, double least_noise)
{
	enum { FEWEST_EARLIER = 2 };
	size_t n = timeline->values.n, since = 0;
	if (timeline->shifts.n && !shift_is_ramp(&LAST(timeline->shifts)))
		since = LAST(timeline->shifts).first;
	size_t most = size_min(size_min(window->points, MOST_POINTS), n - timeline->inherited);
	const Rerun *reruns;
	size_t count = timeline_reruns(timeline, n - 1, &reruns),
	       latest = size_min(count, SETTLING_RUNS);
	double values[SETTLING_RUNS];
	for (size_t i = 0; i < latest; i++)
		values[i] = reruns[count - 1 - i].value;
	Newest newest = {0};
	for (size_t points = 1; points <= most && points + size_max(since + 1, FEWEST_EARLIER) <= n;
	     points++) {
		Past past = past_of(timeline, n - points, since, window->least, least_noise);
		keep_graver(&newest, hold_against(&past, timeline->values.at + n - points, points));
		for (size_t runs = 1; points == 1 && runs <= latest; runs++)
			keep_graver(&newest, hold_against(&past, values, runs));
	}
	return newest;
}

const char *describe_newest(const Newest *newest)
{
	double change = change_pct_of(newest->level, newest->value);
	Buf note = {0};
	if (newest->runs == 1)
		buf_puts(&note, "the newest point is ");
	else
		buf_printf(&note, "the newest %zu runs are ", newest->runs);
	if (isnan(change))
		buf_puts(&note, "far");
	else
		number_format_change(&note, change);
	buf_puts(&note, " from the level");
	buf_puts(&note, newest->kind == NEWEST_CONFIRMED ? "" : "; it counts if it lasts");
	return buf_keep(&note);
}
