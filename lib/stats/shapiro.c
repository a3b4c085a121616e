#include "stats/shapiro.h"

#include <math.h>

#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/summary.h"

enum { TERMS = 6, SMALL_SAMPLE = 11 };

/* Polynomials, constant term first. */
static const double end_weights[2][TERMS] = {
    {0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056},
    {0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633},
};
static const double small_bound[TERMS] = {-2.273, 0.459};
static const double small_mean[TERMS] = {0.5440, -0.39978, 0.025054, -0.0006714};
static const double small_log_sd[TERMS] = {1.3822, -0.77857, 0.062767, -0.0020322};
static const double large_mean[TERMS] = {-1.5861, -0.31082, -0.083751, 0.0038915};
static const double large_log_sd[TERMS] = {-0.4803, -0.082676, 0.0030302};

static double polynomial(const double coefficients[TERMS], double x)
{
	double sum = 0;
	for (size_t i = TERMS; i--;)
		sum = sum * x + coefficients[i];
	return sum;
}

/* Weight i applies to the distance between the i-th largest value and the i-th smallest. */
static void compute_weights(double *weights, size_t n)
{
	if (n == SHAPIRO_LEAST) {
		weights[0] = M_SQRT1_2;
		return;
	}
	double squares = 0;
	for (size_t i = 0; i < n / 2; i++) {
		weights[i] = -normal_quantile(((double)i + 0.625) / ((double)n + 0.25));
		squares += 2 * weights[i] * weights[i];
	}
	size_t ends = n > 5 ? 2 : 1;
	double inner_squares = squares, inner_share = 1;
	for (size_t i = 0; i < ends; i++) {
		inner_squares -= 2 * weights[i] * weights[i];
		weights[i] = weights[i] / sqrt(squares) + polynomial(end_weights[i], 1 / sqrt((double)n));
		inner_share -= 2 * weights[i] * weights[i];
	}
	for (size_t i = ends; i < n / 2; i++)
		weights[i] *= sqrt(inner_share / inner_squares);
}

static double p_of_statistic(double w, double n)
{
	if (n == SHAPIRO_LEAST)
		return fmax(0, 6 / M_PI * asin(sqrt(w)) - 2);
	double y = log1p(-w);
	if (n > SMALL_SAMPLE)
		return normal_cdf((polynomial(large_mean, log(n)) - y) /
		                  exp(polynomial(large_log_sd, log(n))));
	double bound = polynomial(small_bound, n);
	return y >= bound ? 0
	                  : normal_cdf((polynomial(small_mean, n) + log(bound - y)) /
	                               exp(polynomial(small_log_sd, n)));
}

double shapiro_wilk_p(const double *sorted, size_t n, ShapiroCache *cache)
{
	if (n < SHAPIRO_LEAST || n > SHAPIRO_MOST || sorted[0] == sorted[n - 1])
		return NAN;
	if (cache->n != n) {
		cache->n = n;
		cache->weights = xrealloc(cache->weights, n, sizeof *cache->weights);
		compute_weights(cache->weights, n);
	}
	double sum = 0;
	for (size_t i = 0; i < n / 2; i++)
		sum += cache->weights[i] * (sorted[n - 1 - i] - sorted[i]);
	double scaled = sum / sd_of(sorted, n);
	return p_of_statistic(fmin(1, scaled * scaled / (double)(n - 1)), (double)n);
}
