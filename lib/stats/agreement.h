/* How closely one set of values, such as a simulator's, follows another. */
#pragma once

#include "stats/summary.h"

/* With no pairs the figures are NAN. A value of 0 or less is infinitely many times off, which makes
 * the factors infinite and the geomean NAN. */
typedef struct {
	size_t n, zeros;
	double geomean;      /* of the ratios, in which errors either way cancel */
	double error_factor; /* the same with each ratio turned to be at least 1 */
	double nonzero_error_factor;
	Interval interval; /* of the error factor, for other rows like these */
	double worst_factor;
	double mape_pct; /* the mean error, as a share of the reference */
	size_t within_10_pct;
	size_t furthest; /* the pair with the worst factor */
} Agreement;

/* The references must be positive. */
Agreement agreement_of(const double *reference, const double *values, size_t n);
/* The sum of the errors as a share of the sum of the references, which may be 0. */
double aggregate_error_pct(const double *reference, const double *values, size_t n);
