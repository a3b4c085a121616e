#include "stats/summary.h"

#include <math.h>
#include <stdlib.h>

#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/sort.h"

/* Sums distances from the first value: a large offset then costs no digits, and a constant is
 * exact. */
static long double precise_mean(const double *values, size_t n)
{
	long double sum = 0;
	for (size_t i = 1; i < n; i++)
		sum += (long double)values[i] - values[0];
	return n ? values[0] + sum / (long double)n : NAN;
}

static long double squared_deviations(const double *values, size_t n, long double mean)
{
	long double sum = 0;
	for (size_t i = 0; i < n; i++)
		sum += (values[i] - mean) * (values[i] - mean);
	return sum;
}

double mean_of(const double *values, size_t n)
{
	return (double)precise_mean(values, n);
}

double sd_of(const double *values, size_t n)
{
	return n < 2 ? NAN
	             : (double)sqrtl(squared_deviations(values, n, precise_mean(values, n)) /
	                             (long double)(n - 1));
}

double quantile_of_sorted(const double *sorted, size_t n, double q)
{
	if (!n)
		return NAN;
	double position = q * (double)(n - 1);
	size_t below = (size_t)position;
	if (below + 1 >= n)
		return sorted[n - 1];
	return (double)(sorted[below] +
	                ((long double)sorted[below + 1] - sorted[below]) * (position - (double)below));
}

double median_of(const double *values, size_t n)
{
	if (!n)
		return NAN;
	double *copy = xcopy(values, n, sizeof *copy), middle[2];
	middle[1] = select_rank(copy, n, n / 2);
	middle[0] = n % 2 ? middle[1] : select_rank(copy, n, n / 2 - 1);
	free(copy);
	return quantile_of_sorted(middle, 2, 0.5);
}

size_t outliers_of_sorted(const double *sorted, size_t n)
{
	double q1 = quantile_of_sorted(sorted, n, 0.25), q3 = quantile_of_sorted(sorted, n, 0.75);
	double reach = 1.5 * (q3 - q1);
	size_t count = 0;
	for (size_t i = 0; i < n; i++)
		count += sorted[i] < q1 - reach || sorted[i] > q3 + reach;
	return count;
}

double autocorrelation_of(const double *values, size_t n)
{
	long double mean = precise_mean(values, n), sum = 0,
	            squares = squared_deviations(values, n, mean);
	for (size_t i = 1; i < n; i++)
		sum += (values[i] - mean) * (values[i - 1] - mean);
	return squares > 0 ? (double)(sum / squares) : NAN;
}

double cohens_d(const double *a, size_t n_a, const double *b, size_t n_b)
{
	long double mean_a = precise_mean(a, n_a), mean_b = precise_mean(b, n_b);
	long double squares = squared_deviations(a, n_a, mean_a) + squared_deviations(b, n_b, mean_b);
	if (!n_a || !n_b || squares <= 0)
		return NAN;
	return (double)((mean_b - mean_a) / sqrtl(squares / (long double)(n_a + n_b - 2)));
}

Interval mean_interval(double mean, double sd, size_t n)
{
	double reach = n < 2 ? NAN : t_quantile(1 - TAIL_OF_95, (double)(n - 1)) * sd / sqrt((double)n);
	return (Interval){mean - reach, mean + reach};
}

/* The product is kept to twice a double's precision, so that the order of the values does
 * not show. */
void geomean_add(Geomean *g, double value)
{
	double logarithm = log(value);
	if (!g->n++) {
		g->product = 1;
		g->first_log = logarithm;
	}
	g->log_sum += logarithm - g->first_log;
	g->log_squares += (logarithm - g->first_log) * (logarithm - g->first_log);

	int exponent;
	double fraction = frexp(value, &exponent), product = g->product * fraction;
	g->error = g->error * fraction + fma(g->product, fraction, -product);
	g->product = product;
	g->exponent += exponent;
	/* Each fraction is under 1, so the product is scaled up well before it would underflow. */
	enum { SCALE_BITS = 500 };
	if (product < ldexp(1, -SCALE_BITS)) {
		g->product = ldexp(g->product, SCALE_BITS);
		g->error = ldexp(g->error, SCALE_BITS);
		g->exponent -= SCALE_BITS;
	}
}

double geomean_value(const Geomean *g)
{
	if (!g->n)
		return NAN;
	int shift;
	long double fraction = frexpl((long double)g->product + g->error, &shift);
	long long exponent = g->exponent + shift, n = (long long)g->n;
	long double root = exp2l((log2l(fraction) + (long double)(exponent % n)) / (long double)n);
	return (double)ldexpl(root, (int)(exponent / n));
}

Interval geomean_interval(const Geomean *g)
{
	double n = (double)g->n, middle = geomean_value(g);
	double sd = sqrt(fmax(0, g->log_squares - g->log_sum * g->log_sum / n) / (n - 1));
	Interval reach = mean_interval(0, sd, g->n);
	return (Interval){.low = middle * exp(reach.low), .high = middle * exp(reach.high)};
}

double geomean_of(const double *values, size_t n)
{
	Geomean geomean = {0};
	for (size_t i = 0; i < n; i++)
		geomean_add(&geomean, values[i]);
	return geomean_value(&geomean);
}
