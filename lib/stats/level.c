#include "stats/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "stats/distribution.h"
#include "stats/plateaus.h"
#include "stats/sort.h"
#include "stats/summary.h"

enum {
	IN_LEVEL = 7,   /* the newest points, whose median is the level */
	NEIGHBOURS = 5, /* on each side of a point, whose median it is held against */
	LATELY = 12,    /* the newest points, in which a new level or new noise is looked for */
};

static const double usual_share = 0.8;

/* Noise is taken to have the tails of Student's t with so many degrees of freedom. */
enum { DEGREES = 4, FEWEST_DEGREES = 2 };
const double level_sure_margin = 1.6;

/* These arrays are short, and most are nearly in order. */
static void insert_sorted(double *sorted, size_t n, double value)
{
	for (; n && sorted[n - 1] > value; n--)
		sorted[n] = sorted[n - 1];
	sorted[n] = value;
}

static double median_of_few(const double *values, size_t n)
{
	double sorted[LEVEL_POINTS];
	for (size_t i = 0; i < n; i++)
		insert_sorted(sorted, i, values[i]);
	return quantile_of_sorted(sorted, n, 0.5);
}

static size_t place_in_sorted(const double *sorted, size_t n, double value)
{
	size_t place = 0;
	while (place + 1 < n && sorted[place] < value)
		place++;
	return place;
}

/* Each value less the median of its neighbours, which follows a step without blurring it. */
static void find_residuals(const double *values, size_t n, double *residuals)
{
	double window[2 * NEIGHBOURS + 1];
	size_t width = size_min(n, 2 * NEIGHBOURS + 1);
	for (size_t i = 0; i < width; i++)
		insert_sorted(window, i, values[i]);
	for (size_t i = 0; i < n; i++) {
		if (i > NEIGHBOURS && i + NEIGHBOURS < n) {
			size_t gone = place_in_sorted(window, width, values[i - NEIGHBOURS - 1]);
			memmove(window + gone, window + gone + 1, (width - 1 - gone) * sizeof *window);
			insert_sorted(window, width - 1, values[i + NEIGHBOURS]);
		}
		residuals[i] = 0;
		if (width == 1)
			continue;
		size_t own = place_in_sorted(window, width, values[i]), low = (width - 2) / 2,
		       high = (width - 1) / 2;
		residuals[i] =
		    values[i] -
		    (window[low < own ? low : low + 1] + window[high < own ? high : high + 1]) / 2;
	}
}

static double size_of_residuals(const double *residuals, size_t n, double share)
{
	double sizes[LEVEL_POINTS];
	for (size_t i = 0; i < n; i++)
		insert_sorted(sizes, i, fabs(residuals[i]));
	return quantile_of_sorted(sizes, n, share);
}

bool is_exact_series(const double *values, size_t n)
{
	for (size_t i = 2; i < n; i++)
		if (values[i] == values[i - 2] && values[i] != values[i - 1])
			return false;
	size_t lately = size_min(n, LATELY);
	return is_noiseless(values + n - lately, lately);
}

/* Where the newest values left those before them for good; 0 if they did not. A loss takes two, and
 * a gain three, since a lucky spell that became the level would fail every run. */
static size_t find_late_step(const double *values, size_t n, double noise, int worse)
{
	enum { TIMES_THE_NOISE = 3, FEWEST_IN_GAIN = 3 };
	double lowest = values[n - 1], highest = lowest;
	for (size_t count = 2; count <= LATELY && count < n; count++) {
		size_t start = n - count, earlier = size_min(start, NEIGHBOURS);
		lowest = fmin(lowest, values[start]);
		highest = fmax(highest, values[start]);
		if (values[start - 1] >= lowest && values[start - 1] <= highest)
			continue;
		double old = median_of_few(values + start - earlier, earlier);
		double gap = fmax(lowest - old, old - highest);
		/* Two lucky points and an ordinary one are no gain of three. */
		bool is_gain = !is_on_worse_side(lowest - old, worse);
		if (is_gain && (count < FEWEST_IN_GAIN || highest - lowest > 2 * gap))
			continue;
		if (gap > TIMES_THE_NOISE * noise && fabs(values[start - 1] - old) < gap / 2)
			return start;
	}
	return 0;
}

/* A series that flips between two states has its other state among its newest values. */
static double second_worst(const double *values, size_t n, double level, int worse)
{
	double worst = 0, second = 0;
	for (size_t i = 0; i < n; i++) {
		double harm = worse ? (values[i] - level) * worse : fabs(values[i] - level);
		second = fmax(second, fmin(worst, harm));
		worst = fmax(worst, harm);
	}
	return second;
}

Level level_of(const double *values, size_t n, int worse, size_t since)
{
	size_t skipped = n - size_min(n, LEVEL_POINTS);
	values += skipped;
	n -= skipped;
	Level found = {.level = values[n - 1], .points = n, .in_level = 1};
	found.is_exact = is_exact_series(values, n);
	if (found.is_exact)
		return found;
	find_residuals(values, n, found.residuals);
	found.noise = size_of_residuals(found.residuals, n, usual_share);
	/* In a short series, the residuals around a step would pass for its noise. */
	double plain = n > 2 * LATELY ? found.noise : 2 * size_of_residuals(found.residuals, n, 0.5);
	size_t start =
	    size_max(find_late_step(values, n, plain, worse), since - size_min(since, skipped));
	if (start) {
		find_residuals(values, start, found.residuals);
		find_residuals(values + start, n - start, found.residuals + start);
		found.noise = size_of_residuals(found.residuals, n, usual_share);
	}
	found.in_level = size_min(n - start, IN_LEVEL);
	found.level = median_of_few(values + n - found.in_level, found.in_level);
	size_t lately = size_min(n, LATELY), in_state = size_min(n - start, LATELY);
	found.noise =
	    fmax(found.noise, size_of_residuals(found.residuals + n - lately, lately, usual_share));
	found.noise =
	    fmax(found.noise, second_worst(values + n - in_state, in_state, found.level, worse));
	found.spike = second_worst(found.residuals, n, 0, worse);
	return found;
}

double level_bar(size_t points, size_t runs, double repeated, size_t series)
{
	static const double false_alarms = 0.05;
	double degrees = clamped((double)points - 1, FEWEST_DEGREES, DEGREES);
	double independent = (double)runs / (1 + (double)(runs - 1) * repeated);
	double chance = pow(false_alarms / (double)size_max(series, 1), 1 / independent);
	return t_quantile(chance, degrees) / t_quantile((1 - usual_share) / 2, DEGREES);
}

SharedChange shared_change(const double *changes, size_t n)
{
	Ranked *sorted = sorted_with_places(changes, n);
	size_t outvoted = (n - 1) / SETTLING_RUNS, last = n - 1 - outvoted, nearest = outvoted;
	for (size_t i = outvoted; i <= last; i++)
		nearest = fabs(sorted[i].value) < fabs(sorted[nearest].value) ? i : nearest;
	bool is_one_sided = sorted[outvoted].value > 0 || sorted[last].value < 0;
	SharedChange found = {sorted[nearest].index, is_one_sided ? sorted[nearest].value : 0};
	free(sorted);
	return found;
}
