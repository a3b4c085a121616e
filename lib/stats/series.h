/* Values in the order they were measured, where neighbours may not be independent. */
#pragma once

#include <stddef.h>

/* Six windows is the fewest with which Kendall's test can reach p < 0.01. */
enum { FEWEST_WINDOWS = 6, MOST_WINDOWS = 12 };

/* The correlation of neighbours once the straight line through the series is taken out. */
double detrended_autocorrelation(const double *values, size_t n);

typedef struct {
	size_t count;
	double median[MOST_WINDOWS];
	double spread[MOST_WINDOWS]; /* the mean distance between neighbours; NAN in windows too short
	                                for it */
} Windows;

/* Cuts the series into windows long enough that their medians are nearly independent. */
Windows windows_of(const double *values, size_t n);
