/* The change from one set of values to another, its 95% interval and its p. */
#pragma once

#include <stdbool.h>

#include "stats/summary.h"

/* Numbers that do not apply are NAN. */
typedef struct {
	double baseline, candidate;
	Interval change_pct;
	const char *method;
	double p;
	double least_p; /* that any values could give, being this many */
	double
	    needed; /* if p is over 0.05: how many a side would show this change four times in five */
} Estimate;

/* Values that were measured side by side, n of each and at least one. */
Estimate estimate_paired(const double *before, const double *after, size_t n);
/* Two independent samples, each sorted and not empty. */
Estimate estimate_unpaired(const double *a, size_t n_a, const double *b, size_t n_b);
/* Whether neighbours are alike well beyond chance, and enough to make p too small. */
bool is_autocorrelated(const double *values, size_t n);
