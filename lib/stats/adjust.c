#include "stats/adjust.h"

#include <math.h>

#include "base/mem.h"
#include "stats/sort.h"

static double at_most(double value, double limit)
{
	return value < limit ? value : limit;
}

/* Once a p is adjusted to 1, so are all greater ones. In a large family that is nearly all of them,
 * and only those under the returned bound need to be sorted. */
static double bound_of_interest(const double *p, size_t n)
{
	/* Any p from here up is adjusted to 1, if at least a quarter of them lie there. */
	double bound = 4 / (double)n;
	size_t under = 0;
	for (size_t i = 0; i < n; i++)
		if (p[i] < bound)
			under++;
	return bound * (double)(n - under) >= 1 ? bound : INFINITY;
}

static void step_down(double *p, size_t n)
{
	double bound = bound_of_interest(p, n), highest = 0;
	Doubles small = {0};
	Sizes places = {0};
	for (size_t i = 0; i < n; i++) {
		if (p[i] < bound) {
			PUSH(small, p[i]);
			PUSH(places, i);
		}
		p[i] = 1;
	}
	Ranked *order = sorted_with_places(small.at, small.n);
	for (size_t i = 0; i < places.n; i++) {
		highest = fmax(highest, order[i].value * (double)(n - i));
		p[places.at[order[i].index]] = at_most(highest, 1);
	}
	free(order);
	free(small.at);
	free(places.at);
}

static void step_up(double *p, size_t n)
{
	Ranked *order = sorted_with_places(p, n);
	double lowest = 1;
	for (size_t i = n; i--;)
		p[order[i].index] = lowest = at_most(order[i].value * (double)n / (double)(i + 1), lowest);
	free(order);
}

void adjust_p_values(double *p, size_t n, Adjustment method)
{
	if (method == ADJUST_BONFERRONI) {
		for (size_t i = 0; i < n; i++)
			p[i] = at_most(p[i] * (double)n, 1);
		return;
	}
	(method == ADJUST_HOLM ? step_down : step_up)(p, n);
}
