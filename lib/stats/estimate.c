#include "stats/estimate.h"

#include <math.h>

#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/mannwhitney.h"
#include "stats/signflip.h"

enum {
	FEWEST_ROUNDS = 6, /* with fewer of these, p cannot reach 0.05 */
	FEWEST_SAMPLES = 4,
	FEWEST_FOR_AUTOCORRELATION = 20,
	MOST_NEEDED = 100000
};

static const double alpha = 0.05, power = 0.8;

static Interval ratio_as_pct(Interval ratio)
{
	return (Interval){(ratio.low - 1) * 100, (ratio.high - 1) * 100};
}

/* `least` is the least value of all: what is never negative cannot fall by more than 100%. */
static Interval shift_as_pct(Interval shift, double baseline, double least)
{
	double a = shift.low / baseline * 100, b = shift.high / baseline * 100;
	if (baseline < 0)
		return (Interval){b, a};
	return (Interval){least >= 0 && a < -100 ? -100 : a, b};
}

/* `effect` is in standard deviations of a difference. */
static double count_needed(double p, double effect, double fewest, size_t have)
{
	if (p <= alpha)
		return NAN;
	double z = normal_quantile(1 - alpha / 2);
	double reach = isnan(effect) && have < 2 ? 0 : (z + normal_quantile(power)) / effect;
	double needed = fmax(ceil(reach * reach + z * z / 2), fmax(fewest, (double)have + 1));
	return needed <= MOST_NEEDED ? needed : NAN;
}

bool geomean_hides_stalls(double mean_log_ratio, double ratio_of_totals)
{
	static const double gap_of_plain_noise = 0.01;
	return log(ratio_of_totals) - mean_log_ratio > gap_of_plain_noise;
}

double stall_one_in(size_t n)
{
	return floor(-1 / expm1(log(alpha) / (double)n));
}

/* The lower end and p stay those of the ratios, so that a stall alone proves no change. */
static void weigh_stalls(Estimate *estimate, const double *before, const double *after, size_t n)
{
	double baseline = mean_of(before, n), candidate = mean_of(after, n);
	if (!geomean_hides_stalls(log(estimate->candidate / estimate->baseline), candidate / baseline))
		return;
	double *shifts = xcalloc(n, sizeof *shifts);
	for (size_t i = 0; i < n; i++)
		shifts[i] = after[i] - before[i];
	double high = mean_interval(candidate - baseline, sd_of(shifts, n), n).high / baseline * 100;
	estimate->change_pct.high = fmax(estimate->change_pct.high, high);
	estimate->baseline = baseline;
	estimate->candidate = candidate;
	estimate->has_stalls = true;
	free(shifts);
}

Estimate estimate_paired(const double *before, const double *after, size_t n, bool counts_stalls)
{
	double least = INFINITY;
	for (size_t i = 0; i < n; i++)
		least = fmin(least, fmin(before[i], after[i]));
	bool positive = least > 0;
	double *differences = xcalloc(n, sizeof *differences);
	for (size_t i = 0; i < n; i++)
		differences[i] = positive ? log(after[i] / before[i]) : after[i] - before[i];
	double mean = mean_of(differences, n), sd = sd_of(differences, n);
	Interval interval = mean_interval(mean, sd, n);
	Estimate estimate = {.baseline = (positive ? geomean_of : mean_of)(before, n),
	                     .candidate = (positive ? geomean_of : mean_of)(after, n),
	                     .method = sign_flip_method(n),
	                     .p = sign_flip_p(differences, n),
	                     .least_p = sign_flip_least_p(n)};
	estimate.change_pct = positive ? ratio_as_pct((Interval){exp(interval.low), exp(interval.high)})
	                               : shift_as_pct(interval, estimate.baseline, least);
	estimate.needed = count_needed(estimate.p, mean / sd, FEWEST_ROUNDS, n);
	if (positive && counts_stalls)
		weigh_stalls(&estimate, before, after, n);
	free(differences);
	return estimate;
}

Estimate estimate_unpaired(const double *a, size_t n_a, const double *b, size_t n_b)
{
	Estimate estimate = {.baseline = quantile_of_sorted(a, n_a, 0.5),
	                     .candidate = quantile_of_sorted(b, n_b, 0.5),
	                     .method = mann_whitney_is_exact(n_a, n_b) ? "mann-whitney"
	                                                               : "mann-whitney-normal",
	                     .p = mann_whitney_p(a, n_a, b, n_b),
	                     .least_p = mann_whitney_least_p(n_a, n_b)};
	double least = fmin(a[0], b[0]);
	Interval interval =
	    least > 0 ? ratio_as_pct(ratio_interval(a, n_a, b, n_b))
	              : shift_as_pct(shift_interval(a, n_a, b, n_b), estimate.baseline, least);
	/* The interval is built on all pairs, and the estimate on the medians: widen it to hold the
	 * estimate. */
	double change = (estimate.candidate - estimate.baseline) / estimate.baseline * 100;
	estimate.change_pct = (Interval){change < interval.low ? change : interval.low,
	                                 change > interval.high ? change : interval.high};
	estimate.needed = count_needed(estimate.p, cohens_d(a, n_a, b, n_b) / M_SQRT2, FEWEST_SAMPLES,
	                               n_a < n_b ? n_a : n_b);
	return estimate;
}

bool is_autocorrelated(const double *values, size_t n)
{
	static const double least_that_matters = 0.2, standard_errors = 2.6;
	return n >= FEWEST_FOR_AUTOCORRELATION &&
	       autocorrelation_of(values, n) >
	           fmax(least_that_matters, standard_errors / sqrt((double)n));
}
