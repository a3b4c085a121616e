#include "stats/noise.h"

#include <math.h>

#include "base/str.h"
#include "stats/sort.h"

/* Keeps a perfect fit finite. Values are logarithms, or scaled to at most 1. */
static const double least_variance = 1e-26;
/* The tails that are assumed until the noise's own are known. */
static const double usual_degrees = 4;
static const double tried_degrees[] = {2, 6, 60};

/* What of the past a residual may follow. */
typedef struct {
	double reach;  /* in standard deviations */
	double memory; /* the weight of older residuals in a running mean */
} Past;

static const Past pasts[] = {
    {3, 0},        /* the last residual, unless it was a spike */
    {INFINITY, 0}, /* spikes come in bursts */
    {3, 0.5},      /* a slow wander under fast noise */
};

static inline double clamp(double value, double size)
{
	value = value < size ? value : size;
	return value > -size ? value : -size;
}

/* From the mean distance to `centre`, with each distance cut to a few times that mean. */
static double rough_variance(const double *values, size_t n, double centre)
{
	enum { ROUNDS = 3, CUT = 3 };
	double distance = INFINITY;
	for (int round = 0; round < ROUNDS; round++) {
		double sum = 0, cut = CUT * distance;
		for (size_t i = 0; i < n; i++) {
			double away = fabs(values[i] - centre);
			sum += away < cut ? away : cut;
		}
		distance = sum / (double)n;
	}
	return distance * distance * M_PI / 2 + least_variance;
}

double robust_mean(const double *values, size_t n, double *scratch)
{
	enum { ROUNDS = 2 };
	if (n <= 2)
		return (values[0] + values[n - 1]) / 2;
	memcpy(scratch, values, n * sizeof *values);
	double mean = select_rank(scratch, n, n / 2);
	double width = usual_degrees * rough_variance(values, n, mean);
	for (int round = 0; round < ROUNDS; round++) {
		double weights = 0, pull = 0;
		for (size_t i = 0; i < n; i++) {
			double away = values[i] - mean, weight = 1 / (width + away * away);
			weights += weight;
			pull += weight * away;
		}
		mean += pull / weights;
	}
	return mean;
}

/* One round of reweighting toward the likeliest variance. */
static double refit_variance(const double *errors, size_t n, double degrees, double variance)
{
	double weights = 0, squares = 0, width = degrees * variance;
	for (size_t i = 0; i < n; i++) {
		double square = errors[i] * errors[i], weight = 1 / (width + square);
		weights += weight;
		squares += weight * square;
	}
	return squares / weights + least_variance;
}

static double likelihood_of(const double *errors, size_t n, double degrees, double variance)
{
	/* A logarithm costs many multiplications, so it is taken only when the product nears overflow.
	 */
	const double near_overflow = 1e200;
	double logs = 0, product = 1, per_width = 1 / (degrees * variance);
	for (size_t i = 0; i < n; i++) {
		product *= 1 + errors[i] * errors[i] * per_width;
		if (product > near_overflow) {
			logs += log(product);
			product = 1;
		}
	}
	double peak = lgamma((degrees + 1) / 2) - lgamma(degrees / 2) + log(per_width / M_PI) / 2;
	return (double)n * peak - (degrees + 1) / 2 * (logs + log(product));
}

/* Noise dies away, and within the points at hand. If it could stay, any step would pass for one
 * spike that stayed. */
static double most_share(size_t n)
{
	static const double most = 0.9, lifetimes = 8;
	return fmin(most, (double)n / ((double)n + lifetimes));
}

/* Fits the carry from one kind of past, and leaves in `errors` what that does not foresee. */
static Noise fit_past(const double *residuals, size_t n, Past past, double variance, double *errors)
{
	enum { ROUNDS = 3 };
	Noise noise = {.degrees = usual_degrees, .reach = past.reach * sqrt(variance)};
	double *before = errors, running = 0, share = 0;
	for (size_t i = 0; i < n; i++) {
		before[i] = running;
		running = past.memory * running + (1 - past.memory) * clamp(residuals[i], noise.reach);
	}
	for (int round = 0; round < ROUNDS; round++) {
		double weights = 0, xx = 0, xy = 0, yy = 0, width = usual_degrees * variance;
		for (size_t i = 0; i < n; i++) {
			double x = before[i], y = residuals[i], error = y - share * x;
			double weight = 1 / (width + error * error);
			weights += weight;
			xx += weight * x * x;
			xy += weight * x * y;
			yy += weight * y * y;
		}
		share = xy > 0 ? fmin(xy / xx, most_share(n)) : 0;
		variance = fmax(yy - share * (2 * xy - share * xx), 0) / weights + least_variance;
	}
	for (size_t i = 0; i < n; i++)
		errors[i] = residuals[i] - share * before[i];
	noise.carry = share * (1 - past.memory);
	noise.variance = variance;
	/* The first residual has no past, and so a wider spread. */

	double narrowing = sqrt(1 - noise.carry * noise.carry);
	errors[0] *= narrowing;
	noise.likelihood = log(narrowing);
	return noise;
}

Noise noise_fit(const double *residuals, size_t n, double *scratch)
{
	enum { ROUNDS = 2 };
	double rough = rough_variance(residuals, n, 0), *errors = scratch, *trial = scratch + n;
	Noise following = {0};
	double best_score = -INFINITY;
	for (size_t i = 0; i < COUNT(pasts); i++) {
		Noise noise = fit_past(residuals, n, pasts[i], rough, trial);
		double score = noise.likelihood + likelihood_of(trial, n, noise.degrees, noise.variance);
		if (score > best_score) {
			double *spare = errors;
			errors = trial;
			trial = spare;
			following = noise;
			best_score = score;
		}
	}
	Noise best = {.likelihood = -INFINITY};
	for (size_t i = 0; i < COUNT(tried_degrees); i++) {
		Noise noise = following;
		noise.degrees = tried_degrees[i];
		for (int round = 0; round < ROUNDS; round++)
			noise.variance = refit_variance(errors, n, noise.degrees, noise.variance);
		noise.likelihood += likelihood_of(errors, n, noise.degrees, noise.variance);
		if (noise.likelihood > best.likelihood)
			best = noise;
	}
	return best;
}

double noise_surprise(const Noise *noise, double previous, double residual)
{
	double error = residual - noise->carry * clamp(previous, noise->reach);
	return (noise->degrees + 1) / 2 * log(1 + error * error / (noise->degrees * noise->variance));
}
