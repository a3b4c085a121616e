#include "stats/distribution.h"

#include <math.h>

enum { MAX_NEWTON_STEPS = 2000, MAX_FRACTION_TERMS = 1000000 };
/* Each iteration ends when its step is this small. */
static const double normal_tolerance = 1e-12, t_tolerance = 1e-11;
static const long double fraction_tolerance = 1e-16L;

double normal_cdf(double z)
{
	return erfc(-z / M_SQRT2) / 2;
}

/* Newton's method on the logarithm, which is concave, so it closes in from the left. */
double normal_quantile(double p)
{
	if (p >= 0.5)
		return p == 0.5 ? 0 : -normal_quantile(1 - p);
	double z = -sqrt(-2 * log(p));
	for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
		double below = normal_cdf(z),
		       step = log(below / p) * below / (exp(-z * z / 2) / sqrt(2 * M_PI));
		z -= step;
		if (!(fabs(step) > normal_tolerance))
			break;
	}
	return z;
}

static long double log_beta(long double a, long double b)
{
	return lgammal(a) + lgammal(b) - lgammal(a + b);
}

/* The regularised incomplete beta function by its continued fraction. `y` is 1 - x, without the
 * rounding. */
static long double incomplete_beta(long double a, long double b, long double x, long double y)
{
	if (x <= 0 || y <= 0)
		return x > 0 ? 1 : 0;
	if (x > (a + 1) / (a + b + 2) && y < (b + 1) / (a + b + 2))
		return 1 - incomplete_beta(b, a, y, x);
	long double fraction = 1, above = 1, below = 0;
	for (int term = 1; term < MAX_FRACTION_TERMS; term++) {
		int half = term / 2;
		long double m = half;
		long double numerator =
		    (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + term - 1) * (a + term));
		below = 1 / (1 + numerator * below);
		above = 1 + numerator / above;
		fraction *= above * below;
		if (term % 2 && !(fabsl(above * below - 1) > fraction_tolerance))
			break;
	}
	return expl(a * logl(x) + b * logl(y) - log_beta(a, b)) / (a * fraction);
}

double t_cdf(double t, double df)
{
	long double square = (long double)t * t;
	long double tail =
	    incomplete_beta(df / 2, 0.5L, df / (df + square), square / (df + square)) / 2;
	return (double)(t < 0 ? tail : 1 - tail);
}

/* Newton's method from the normal quantile, which is nearer the middle, so it never overshoots. */
double t_quantile(double p, double df)
{
	if (p >= 0.5)
		return p == 0.5 ? 0 : -t_quantile(1 - p, df);
	double t = normal_quantile(p), scale = exp(-(double)log_beta(df / 2, 0.5L)) / sqrt(df);
	for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
		double step = (t_cdf(t, df) - p) / (scale * exp(-(df + 1) / 2 * log1p(t * t / df)));
		t -= step;
		if (!(fabs(step) > t_tolerance * fabs(t)))
			break;
	}
	return t;
}
