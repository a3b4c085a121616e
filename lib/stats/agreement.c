#include "stats/agreement.h"

#include <math.h>

#include "stats/summary.h"

Agreement agreement_of(const double *reference, const double *values, size_t n)
{
	Geomean ratios = {0}, factors = {0};
	long double error = 0;
	double largest = 0;
	size_t furthest = 0;
	for (size_t i = 0; i < n; i++) {
		double factor = fmax(values[i] / reference[i], reference[i] / values[i]);
		geomean_add(&ratios, values[i] / reference[i]);
		geomean_add(&factors, factor);
		error += fabs(values[i] - reference[i]) / reference[i];
		if (factor > largest) {
			largest = factor;
			furthest = i;
		}
	}
	return (Agreement){n, geomean_value(&ratios), geomean_value(&factors),
	                   n ? (double)(100 * error / (long double)n) : NAN, furthest};
}
