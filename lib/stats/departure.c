#include "stats/departure.h"

#include <math.h>

/* The noise is taken from the points just before those in question. */
enum { FEWEST_EARLIER = 6, MOST_EARLIER = 30, MOST_DEPARTED = 30 };

static size_t earlier_start(size_t from, size_t place)
{
	return place - from > MOST_EARLIER ? place - MOST_EARLIER : from;
}

/* Values with their levels. Distances are logarithms of ratios if all are positive, so that a rate
 * can fall as far as a time can rise. */
typedef struct {
	const double *values, *fitted;
	bool logarithmic;
} Residuals;

static Residuals residuals_of(const double *values, const double *fitted, size_t from, size_t to)
{
	bool positive = true;
	for (size_t i = from; i < to; i++)
		positive = positive && values[i] > 0 && fitted[i] > 0;
	return (Residuals){values, fitted, positive};
}

static double distance_at(Residuals residuals, size_t i)
{
	double value = residuals.values[i], level = residuals.fitted[i];
	return residuals.logarithmic ? log(value) - log(level) : value - level;
}

static double furthest_between(Residuals residuals, size_t from, size_t to)
{
	double furthest = 0;
	for (size_t i = from; i < to; i++)
		furthest = fmax(furthest, fabs(distance_at(residuals, i)));
	return furthest;
}

/* The distance that a change by this fraction of the level at point `i` makes. */
static double distance_of_change(Residuals residuals, size_t i, double fraction)
{
	return residuals.logarithmic ? log1p(fraction) : fraction * fabs(residuals.fitted[i]);
}

size_t departed_points(const double *values, const double *fitted, size_t from, size_t n)
{
	enum { TIMES_THE_FURTHEST = 3 };
	/* Smaller bursts are common, and are left to the test for a level. */
	static const double least_change = 0.1;
	if (n - from > MOST_DEPARTED + MOST_EARLIER)
		from = n - MOST_DEPARTED - MOST_EARLIER;
	Residuals residuals = residuals_of(values, fitted, from, n);
	double side = copysign(1, distance_at(residuals, n - 1)), nearest = INFINITY;
	size_t departed = 0;
	for (size_t count = 1; count <= MOST_DEPARTED && from + FEWEST_EARLIER + count <= n; count++) {
		size_t place = n - count;
		nearest = fmin(nearest, side * distance_at(residuals, place));
		if (nearest <= distance_of_change(residuals, place, least_change))
			break;
		double furthest = furthest_between(residuals, earlier_start(from, place), place);
		if (count > 1 && nearest > TIMES_THE_FURTHEST * furthest)
			departed = count;
	}
	return departed;
}

size_t departed_first_points(const double *values, const double *fitted, size_t to)
{
	double backward[MOST_EARLIER], levels[MOST_EARLIER];
	size_t n = to < MOST_EARLIER ? to : MOST_EARLIER;
	for (size_t i = 0; i < n; i++) {
		backward[i] = values[n - 1 - i];
		levels[i] = fitted[n - 1 - i];
	}
	return n > FEWEST_EARLIER ? departed_points(backward, levels, 0, n) : 0;
}
