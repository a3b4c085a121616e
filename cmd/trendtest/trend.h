/* The tests on one group's points. */
#pragma once

#include "base/mem.h"

typedef struct {
	Doubles x, y;
	Doubles strata; /* the number of each point's round */
} Points;

/* Numbers that do not apply are NAN. */
typedef struct {
	double tau, p;
	const char *method, *note;
	size_t windows;
	double plain_change; /* of a level that moved one way, far beyond any noise; else 0 */
	double first, last;  /* the means of the first and the last window */
	double spread_tau, spread_p, spread_ratio;
} Trend;

/* Without x, the points are a series in the order given. */
Trend trend_of(const Points *points);
