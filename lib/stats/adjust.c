#include "stats/adjust.h"

#include <stdlib.h>

#include "stats/sort.h"

static double at_most(double value, double limit)
{
	return value < limit ? value : limit;
}

static void step_down(double *p, const Ranked *order, size_t n)
{
	double highest = 0;
	for (size_t i = 0; i < n; i++) {
		double scaled = order[i].value * (double)(n - i);
		highest = scaled > highest ? scaled : highest;
		p[order[i].index] = at_most(highest, 1);
	}
}

static void step_up(double *p, const Ranked *order, size_t n)
{
	double lowest = 1;
	for (size_t i = n; i--;)
		p[order[i].index] = lowest = at_most(order[i].value * (double)n / (double)(i + 1), lowest);
}

void adjust_p_values(double *p, size_t n, Adjustment method)
{
	if (method == ADJUST_BONFERRONI) {
		for (size_t i = 0; i < n; i++)
			p[i] = at_most(p[i] * (double)n, 1);
		return;
	}
	Ranked *order = sorted_with_places(p, n);
	(method == ADJUST_HOLM ? step_down : step_up)(p, order, n);
	free(order);
}
