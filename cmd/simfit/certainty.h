/* What the data say of each parameter around the point that was found. */
#pragma once

#include "response.h"

typedef struct {
	double low, high; /* the 95% interval; NAN if no row is to spare for measuring the scatter */
	bool undetermined;
	bool beside_failure; /* the search could not look further that way */
} Certainty;

/* Fills one for each parameter. No row of `fit` may be held out. */
void assess(Fit *fit, const Pass *best, Certainty *certainties);
/* After that: the rise in cost at the end of an interval; NAN if no row is to spare. */
double allowed_rise(const Fit *fit, const Pass *best);
