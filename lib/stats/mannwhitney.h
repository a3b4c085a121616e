/* Two unpaired samples, each sorted and not empty. */
#pragma once

#include <stdbool.h>

#include "stats/summary.h"

/* The test is exact, conditional on ties, while the product of the sizes is at most this. */
enum { MANN_WHITNEY_EXACT_PAIRS = 2500 };

static inline bool mann_whitney_is_exact(size_t n_a, size_t n_b)
{
	return (double)n_a * (double)n_b <= MANN_WHITNEY_EXACT_PAIRS;
}
/* Two-sided: twice the smaller tail. */
double mann_whitney_p(const double *a, size_t n_a, const double *b, size_t n_b);
/* The least p that samples of these sizes can give, or a bound under 1e-39. */
double mann_whitney_least_p(size_t n_a, size_t n_b);
/* The 95% interval that goes with the test, for b - a; NAN if the samples are too small for one. */
Interval shift_interval(const double *a, size_t n_a, const double *b, size_t n_b);
/* The same for b / a. The values must be positive. */
Interval ratio_interval(const double *a, size_t n_a, const double *b, size_t n_b);
