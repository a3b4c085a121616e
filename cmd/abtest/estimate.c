#include "estimate.h"

#include <math.h>

#include "stats/distribution.h"
#include "stats/mannwhitney.h"
#include "stats/signflip.h"
#include "stats/sort.h"

enum {
	FEWEST_ROUNDS = 6,
	FEWEST_SAMPLES = 4,
	FEWEST_FOR_AUTOCORRELATION = 20,
	MOST_ROUNDS = 100000
};

static const double alpha = 0.05, power = 0.8;

Buf *next_note(Estimate *estimate)
{
	buf_separate(&estimate->note, "; ");
	return &estimate->note;
}

static Interval ratio_as_pct(Interval ratio)
{
	return (Interval){(ratio.low - 1) * 100, (ratio.high - 1) * 100};
}

static Interval shift_as_pct(Interval shift, double baseline)
{
	double a = shift.low / baseline * 100, b = shift.high / baseline * 100;
	return baseline < 0 ? (Interval){b, a} : (Interval){a, b};
}

/* How many units would show an effect of `effect` standard deviations four times in five. */
static double units_needed(double effect, double fewest)
{
	double z = normal_quantile(1 - alpha / 2), reach = (z + normal_quantile(power)) / effect;
	double needed = fmax(ceil(reach * reach + z * z / 2), fewest);
	return needed <= MOST_ROUNDS ? needed : NAN;
}

static void advise_on_rounds(Estimate *estimate, double effect, double fewest, size_t have)
{
	if (estimate->p <= alpha)
		return;
	estimate->rounds_needed =
	    units_needed(isnan(effect) && have < 2 ? INFINITY : effect, fmax(fewest, (double)have + 1));
	if (!isnan(estimate->rounds_needed))
		buf_printf(next_note(estimate), "a change of this size needs about %.0f rounds to decide",
		           estimate->rounds_needed);
}

static void estimate_paired(Estimate *estimate, const Rounds *rounds)
{
	size_t n = rounds->units.n;
	const double *before = rounds->baseline.at, *after = rounds->candidate.at;
	bool positive = true;
	for (size_t i = 0; i < n; i++)
		positive &= before[i] > 0 && after[i] > 0;
	double *differences = xcalloc(n, sizeof *differences);
	for (size_t i = 0; i < n; i++)
		differences[i] = positive ? log(after[i] / before[i]) : after[i] - before[i];
	double mean = mean_of(differences, n), sd = sd_of(differences, n);
	Interval interval = mean_interval(mean, sd, n);
	estimate->baseline = (positive ? geomean_of : mean_of)(before, n);
	estimate->candidate = (positive ? geomean_of : mean_of)(after, n);
	estimate->change_pct = positive
	                           ? ratio_as_pct((Interval){exp(interval.low), exp(interval.high)})
	                           : shift_as_pct(interval, estimate->baseline);
	estimate->p = sign_flip_p(differences, n);
	estimate->method = n <= SIGN_FLIP_EXACT ? "sign-flip" : "sign-flip-sampled";
	estimate->rounds = (double)n;
	if (sign_flip_least_p(n) > alpha)
		buf_printf(next_note(estimate), "0.05 is out of reach: with %zu round%s p is at least %.2g",
		           n, plural(n), sign_flip_least_p(n));
	advise_on_rounds(estimate, mean / sd, FEWEST_ROUNDS, n);
	free(differences);
}

/* Well beyond chance, and large enough to matter. */
static bool is_autocorrelated(const Arm *arm)
{
	return !arm->units.n && arm->n >= FEWEST_FOR_AUTOCORRELATION &&
	       autocorrelation_of(arm->values, arm->n) > fmax(0.2, 2.6 / sqrt((double)arm->n));
}

static void compare_ranks(Estimate *estimate, const double *a, size_t n_a, const double *b,
                          size_t n_b)
{
	estimate->baseline = quantile_of_sorted(a, n_a, 0.5);
	estimate->candidate = quantile_of_sorted(b, n_b, 0.5);
	estimate->method = mann_whitney_is_exact(n_a, n_b) ? "mann-whitney" : "mann-whitney-normal";
	Interval interval = a[0] > 0 && b[0] > 0
	                        ? ratio_as_pct(ratio_interval(a, n_a, b, n_b))
	                        : shift_as_pct(shift_interval(a, n_a, b, n_b), estimate->baseline);
	/* The interval is built on all pairs, and the estimate on the medians: widen it to hold the
	 * estimate. */
	double change = (estimate->candidate - estimate->baseline) / estimate->baseline * 100;
	estimate->change_pct = (Interval){change < interval.low ? change : interval.low,
	                                  change > interval.high ? change : interval.high};
	if (mann_whitney_least_p(n_a, n_b) > alpha)
		buf_printf(next_note(estimate),
		           "0.05 is out of reach: with %zu and %zu samples p is at least %.2g", n_a, n_b,
		           mann_whitney_least_p(n_a, n_b));
	if (estimate->p > alpha)
		advise_on_rounds(estimate, cohens_d(a, n_a, b, n_b) / M_SQRT2, FEWEST_SAMPLES,
		                 n_a < n_b ? n_a : n_b);
}

static void estimate_unpaired(Estimate *estimate, const Arm *baseline, const Arm *candidate)
{
	const Arm *arms[] = {baseline, candidate};
	double *reduced[2] = {NULL, NULL};
	const double *sorted[2];
	size_t n[2];
	for (size_t i = 0; i < COUNT(arms); i++) {
		n[i] = arms[i]->units.n ? arms[i]->units.n : arms[i]->n;
		reduced[i] = arms[i]->units.n ? sorted_copy(arms[i]->unit_values.at, n[i]) : NULL;
		sorted[i] = arms[i]->units.n ? reduced[i] : arms[i]->sorted;
		estimate->autocorrelated |= is_autocorrelated(arms[i]);
	}
	bool pooled = !baseline->units.n && !candidate->units.n;
	estimate->p = pooled ? estimate->p_mwu : mann_whitney_p(sorted[0], n[0], sorted[1], n[1]);
	compare_ranks(estimate, sorted[0], n[0], sorted[1], n[1]);
	if (estimate->autocorrelated)
		buf_puts(next_note(estimate), "the samples are autocorrelated, so p is too small");
	free(reduced[0]);
	free(reduced[1]);
}

static bool has_no_spread(const Arm *arm)
{
	return arm->sorted[0] == arm->sorted[arm->n - 1];
}

Estimate estimate_change(const Arm *baseline, const Arm *candidate, bool paired)
{
	Estimate estimate = {.baseline = quantile_of_sorted(baseline->sorted, baseline->n, 0.5),
	                     .candidate = quantile_of_sorted(candidate->sorted, candidate->n, 0.5),
	                     .p = NAN,
	                     .change_pct = {NAN, NAN},
	                     .rounds = NAN,
	                     .rounds_needed = NAN,
	                     .p_mwu = NAN};
	if (!baseline->n || !candidate->n) {
		buf_printf(next_note(&estimate), "no usable sample in %s",
		           baseline->n    ? "the candidate"
		           : candidate->n ? "the baseline"
		                          : "either arm");
		return estimate;
	}
	if (has_no_spread(baseline) && has_no_spread(candidate)) {
		estimate.method = "exact";
		buf_puts(next_note(&estimate),
		         "neither arm has any spread, so only the size of the change counts");
		return estimate;
	}
	estimate.p_mwu = mann_whitney_p(baseline->sorted, baseline->n, candidate->sorted, candidate->n);
	Rounds rounds = paired ? common_rounds(baseline, candidate) : (Rounds){0};
	if (rounds.units.n)
		estimate_paired(&estimate, &rounds);
	else
		estimate_unpaired(&estimate, baseline, candidate);
	size_t unpaired = baseline->units.n + candidate->units.n - 2 * rounds.units.n;
	if (rounds.units.n && unpaired)
		buf_printf(next_note(&estimate), "left out %zu round%s that only one arm has", unpaired,
		           plural(unpaired));
	rounds_release(&rounds);
	return estimate;
}
