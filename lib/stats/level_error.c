#include "stats/level_error.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/sort.h"
#include "stats/summary.h"

double level_difference_margin(const double *residuals, size_t n, size_t before, size_t after)
{
	enum { POINTS_PER_SPIKE = 20 };
	static const double most_correlation = 0.9;
	double *tamed = xcalloc(n, sizeof *tamed);
	for (size_t i = 0; i < n; i++)
		tamed[i] = fabs(residuals[i]);
	double reach = select_rank(tamed, n, n - 1 - n / POINTS_PER_SPIKE);
	for (size_t i = 0; i < n; i++)
		tamed[i] = fmax(-reach, fmin(residuals[i], reach));
	double margin = 0;
	if (reach > 0) {
		double correlation = clamped(autocorrelation_of(tamed, n), 0, most_correlation);
		/* A median's variance is pi / 2 times a mean's, and correlated points count for less. */
		double inflation = M_PI / 2 * (1 + correlation) / (1 - correlation);
		margin = t_quantile(1 - TAIL_OF_95, fmax((double)n - 2, 1)) * sd_of(tamed, n) *
		         sqrt(inflation * (1 / (double)before + 1 / (double)after));
	}
	free(tamed);
	return margin;
}
