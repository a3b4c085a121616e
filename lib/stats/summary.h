/* Describes one sample. What is not defined for the given size is NAN. */
#pragma once

#include <stddef.h>

typedef struct {
	double low, high;
} Interval;

double mean_of(const double *values, size_t n);
/* With n - 1 degrees of freedom. */
double sd_of(const double *values, size_t n);
double median_of(const double *values, size_t n);
/* Interpolates between neighbours, as NumPy does by default. */
double quantile_of_sorted(const double *sorted, size_t n, double q);
/* Values more than 1.5 interquartile ranges outside the quartiles. */
size_t outliers_of_sorted(const double *sorted, size_t n);
/* The correlation of each value with the next. */
double autocorrelation_of(const double *values, size_t n);
/* The difference of means, b - a, in pooled standard deviations. */
double cohens_d(const double *a, size_t n_a, const double *b, size_t n_b);
/* Student's 95% interval for a mean. */
Interval mean_interval(double mean, double sd, size_t n);

/* A geometric mean in constant space. All zero is empty. Values must be positive. */
typedef struct {
	size_t n;
	double product, error; /* the product is (product + error) * 2^exponent */
	long long exponent;
	double first_log, log_sum, log_squares; /* the sums are of distances from the first */
} Geomean;

void geomean_add(Geomean *geomean, double value);
double geomean_value(const Geomean *geomean);
/* The 95% interval, from the spread of the logarithms. */
Interval geomean_interval(const Geomean *geomean);
double geomean_of(const double *values, size_t n);
