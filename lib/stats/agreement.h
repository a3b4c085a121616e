/* How closely one set of values, such as a simulator's, follows another. */
#pragma once

#include <stddef.h>

/* With no pairs the figures are NAN. */
typedef struct {
	size_t n;
	double geomean;      /* of the ratios, in which errors either way cancel */
	double error_factor; /* the same with each ratio turned to be at least 1 */
	double mape_pct;     /* the mean error, as a share of the reference */
	size_t furthest;     /* the pair whose ratio is furthest from 1 */
} Agreement;

/* All values must be positive. */
Agreement agreement_of(const double *reference, const double *values, size_t n);
