/* The change from one set of values to another, its 95% interval and its p. */
#pragma once

#include <stdbool.h>

#include "stats/summary.h"

/* Numbers that do not apply are NAN. */
typedef struct {
	double baseline, candidate;
	Interval change_pct;
	const char *method;
	bool has_stalls; /* so that the two values are plain means */
	double p;
	double least_p; /* that any values could give, being this many */
	double
	    needed; /* if p is over 0.05: how many a side would show this change four times in five */
} Estimate;

/* Values that were measured side by side, n of each and at least one. With `counts_stalls`, a few
 * high ones weigh as they do in the total. */
Estimate estimate_paired(const double *before, const double *after, size_t n, bool counts_stalls);
/* Whether the ratio of the totals is so far above the geometric mean of the ratios that a few long
 * runs must have made it. */
bool geomean_hides_stalls(double mean_log_ratio, double ratio_of_totals);
/* Of n runs, one will 19 times in 20 meet a stall that hits one run in this many. */
double stall_one_in(size_t n);
/* Two independent samples, each sorted and not empty. */
Estimate estimate_unpaired(const double *a, size_t n_a, const double *b, size_t n_b);
/* Whether neighbours are alike well beyond chance, and enough to make p too small. */
bool is_autocorrelated(const double *values, size_t n);
