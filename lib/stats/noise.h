/*
 * Noise as benchmarks have it: Student's t, so that spikes cost little, about a part of the
 * residual before, so that a slow wander is not taken for a change.
 */
#pragma once

#include <stddef.h>

typedef struct {
	double likelihood; /* its logarithm, of the residuals that were fitted */
	double variance;   /* the square of the t distribution's scale */
	double degrees;    /* of freedom: the fewer, the heavier the tails */
	double carry;      /* the part of a residual that is expected in the next */
	double reach;      /* a residual is carried on only up to this size */
} Noise;

/* The likeliest noise for these residuals. `scratch` has room for 2 n values. */
Noise noise_fit(const double *residuals, size_t n, double *scratch);
/* How unlikely `residual` is after `previous`, as a logarithm, but for a constant. */
double noise_surprise(const Noise *noise, double previous, double residual);

/* A mean that spikes hardly move. `scratch` has room for n values. */
double robust_mean(const double *values, size_t n, double *scratch);
