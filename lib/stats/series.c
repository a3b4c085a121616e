#include "stats/series.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/mem.h"
#include "stats/summary.h"

enum { SHORTEST_FOR_SPREAD = 4 };

/* A window spans this many times the length over which the noise stays correlated. */
static const double correlation_lengths = 8;
/* At 1, that length would be infinite. */
static const double most_correlation = 0.999;

double detrended_autocorrelation(const double *values, size_t n)
{
	double middle = ((double)n - 1) / 2, mean = mean_of(values, n), along = 0, squares = 0;
	for (size_t i = 0; i < n; i++) {
		along += ((double)i - middle) * (values[i] - mean);
		squares += ((double)i - middle) * ((double)i - middle);
	}
	double *residuals = xcalloc(n, sizeof *residuals);
	for (size_t i = 0; i < n && squares > 0; i++)
		residuals[i] = values[i] - mean - along / squares * ((double)i - middle);
	double correlation = autocorrelation_of(residuals, n);
	free(residuals);
	return correlation;
}

static double neighbour_distance(const double *values, size_t n)
{
	double sum = 0;
	for (size_t i = 1; i < n; i++)
		sum += fabs(values[i] - values[i - 1]);
	return n < SHORTEST_FOR_SPREAD ? NAN : sum / (double)(n - 1);
}

static size_t window_count(const double *values, size_t n)
{
	double r = clamped(detrended_autocorrelation(values, n), 0, most_correlation);
	double fitting = (double)n / (correlation_lengths * (1 + r) / (1 - r));
	size_t count = (size_t)fmax(FEWEST_WINDOWS, fmin(fitting, MOST_WINDOWS));
	return count < n ? count : n;
}

Windows windows_of(const double *values, size_t n)
{
	Windows windows = {.count = window_count(values, n)};
	for (size_t i = 0; i < windows.count; i++) {
		size_t start = i * n / windows.count, length = (i + 1) * n / windows.count - start;
		windows.median[i] = median_of(values + start, length);
		windows.spread[i] = neighbour_distance(values + start, length);
	}
	return windows;
}
