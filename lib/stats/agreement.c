#include "stats/agreement.h"

#include <math.h>
#include <stdlib.h>

#include "base/mem.h"

/* Sizes of errors are skewed, and a few rows often lack the large ones. So Student's interval is
 * widened a little, and its upper half is taken on the scale of logarithms, which may double it. */
static Interval interval_of(const double *logs, size_t n)
{
	double mean = mean_of(logs, n);
	if (n < 2 || !isfinite(mean))
		return (Interval){NAN, NAN};
	double half = (mean_interval(mean, sd_of(logs, n), n).high - mean) * (1 + 2 / (double)n);
	double high = mean > 0 ? fmin(mean * exp(half / mean), mean + 2 * half) : 0;
	return (Interval){exp(fmax(mean - half, 0)), exp(high)};
}

Agreement agreement_of(const double *reference, const double *values, size_t n)
{
	static const double tenth = 0.1 + 1e-12; /* 110 against 100 is within it */
	Agreement found = {.n = n, .worst_factor = NAN};
	Geomean ratios = {0}, factors = {0};
	double *logs = xcalloc(n, sizeof *logs);
	long double errors = 0;
	for (size_t i = 0; i < n; i++) {
		double error = fabs(values[i] - reference[i]) / reference[i], factor = INFINITY;
		errors += error;
		found.within_10_pct += error <= tenth ? 1 : 0;
		if (values[i] > 0) {
			factor = fmax(values[i] / reference[i], reference[i] / values[i]);
			geomean_add(&ratios, values[i] / reference[i]);
			geomean_add(&factors, factor);
		} else {
			found.zeros++;
		}
		logs[i] = log(factor);
		if (!(factor <= found.worst_factor)) {
			found.worst_factor = factor;
			found.furthest = i;
		}
	}
	found.geomean = found.zeros ? NAN : geomean_value(&ratios);
	found.nonzero_error_factor = geomean_value(&factors);
	found.error_factor = found.zeros ? INFINITY : found.nonzero_error_factor;
	found.interval = interval_of(logs, n);
	found.mape_pct = n ? (double)(100 * errors / (long double)n) : NAN;
	free(logs);
	return found;
}

double aggregate_error_pct(const double *reference, const double *values, size_t n)
{
	long double errors = 0, total = 0;
	for (size_t i = 0; i < n; i++) {
		errors += fabs(values[i] - reference[i]);
		total += reference[i];
	}
	return (double)(n && errors == 0 ? 0 : 100 * errors / total);
}
