#include "finding.h"

#include <math.h>

#include "stats/mannwhitney.h"
#include "stats/sequence.h"
#include "stats/sort.h"
#include "text/failure.h"
#include "units/grammar.h"

static const double alpha = 0.05;

Buf *next_note(ArmFinding *finding)
{
	buf_separate(&finding->note, "; ");
	return &finding->note;
}

static void advise_on_rounds(ArmFinding *finding)
{
	if (!isnan(finding->estimate.needed))
		buf_printf(next_note(finding), "a change of this size needs about %.0f rounds to decide",
		           finding->estimate.needed);
}

static void find_paired(ArmFinding *finding, const CommonRounds *rounds, const Matchup *m)
{
	size_t n = rounds->units.n;
	size_t unpaired = m->arms[BASELINE].units.n + m->arms[CANDIDATE].units.n - 2 * n;
	finding->estimate =
	    estimate_paired(rounds->baseline.at, rounds->candidate.at, n, m->better == BETTER_LOWER);
	finding->rounds = (double)n;
	if (finding->estimate.least_p > alpha)
		buf_printf(next_note(finding), "0.05 is out of reach: with %zu round%s p is at least %.2g",
		           n, plural(n), finding->estimate.least_p);
	advise_on_rounds(finding);
	if (unpaired)
		buf_printf(next_note(finding), "left out %zu round%s that only one arm has", unpaired,
		           plural(unpaired));
}

/* An arm may have stopped before its control did, so rounds that only one has need no note. */
static void find_sequential(ArmFinding *finding, const CommonRounds *rounds, const Matchup *m)
{
	SequenceGoal goal = {m->stopping.limit_pct, m->better != BETTER_HIGHER,
	                     m->better != BETTER_LOWER, m->stopping.family, m->better == BETTER_LOWER};
	size_t n = rounds->units.n;
	Sequence sequence = {.counts_work = is_count_of_work(keep(m->metric))};
	for (size_t i = 0; i < n; i++)
		sequence_add(&sequence, rounds->baseline.at[i], rounds->candidate.at[i]);
	bool has_stalls = sequence_has_stalls(&sequence, goal);
	double (*centre_of)(const double *, size_t) =
	    sequence_uses_ratios(&sequence) && !has_stalls ? geomean_of : mean_of;
	finding->rounds = (double)n;
	finding->undecided = sequence_side(&sequence, goal) == SEQUENCE_UNDECIDED;
	finding->estimate =
	    (Estimate){.baseline = centre_of(rounds->baseline.at, n),
	               .candidate = centre_of(rounds->candidate.at, n),
	               .change_pct = sequence_interval(&sequence, goal),
	               .method = "sequential",
	               .has_stalls = has_stalls,
	               .p = sequence_p(&sequence),
	               .least_p = NAN,
	               .needed = finding->undecided ? sequence_rounds_needed(&sequence, goal) : NAN};
}

static bool counts_failures(Str metric)
{
	return meaning_of(metric)->is_harm && tells_of_failure(metric);
}

static void find_unpaired(ArmFinding *finding, const ArmValues arms[SIDES], Str metric)
{
	double *reduced[SIDES] = {NULL, NULL};
	const double *sorted[SIDES];
	size_t n[SIDES];
	for (Side side = BASELINE; side < SIDES; side++) {
		const ArmValues *arm = &arms[side];
		n[side] = arm->units.n ? arm->units.n : arm->n;
		reduced[side] = arm->units.n ? sorted_copy(arm->unit_values.at, n[side]) : NULL;
		sorted[side] = arm->units.n ? reduced[side] : arm->sorted;
		finding->autocorrelated |= !arm->units.n && is_autocorrelated(arm->values, arm->n);
	}
	finding->estimate =
	    estimate_unpaired(sorted[BASELINE], n[BASELINE], sorted[CANDIDATE], n[CANDIDATE]);
	/* A median of 0 would hide the runs that went wrong. */
	if (finding->estimate.candidate == 0 && finding->estimate.baseline == 0 &&
	    counts_failures(metric)) {
		finding->estimate.baseline = mean_of(sorted[BASELINE], n[BASELINE]);
		finding->estimate.candidate = mean_of(sorted[CANDIDATE], n[CANDIDATE]);
		finding->estimate.change_pct = (Interval){NAN, NAN};
		buf_puts(next_note(finding), "most samples have none, so these are means");
	}
	if (finding->estimate.least_p > alpha)
		buf_printf(next_note(finding),
		           "0.05 is out of reach: with %zu and %zu samples p is at least %.2g", n[BASELINE],
		           n[CANDIDATE], finding->estimate.least_p);
	advise_on_rounds(finding);
	if (finding->autocorrelated)
		buf_puts(next_note(finding), "the samples are autocorrelated, so p is too small");
	free(reduced[BASELINE]);
	free(reduced[CANDIDATE]);
}

static bool has_no_spread(const ArmValues *arm)
{
	return arm->sorted[0] == arm->sorted[arm->n - 1];
}

static const char *name_empty_arms(const ArmValues *baseline, const ArmValues *candidate)
{
	if (baseline->n)
		return "the candidate";
	return candidate->n ? "the baseline" : "either arm";
}

ArmFinding find_change(const Matchup *m)
{
	const ArmValues *baseline = &m->arms[BASELINE], *candidate = &m->arms[CANDIDATE];
	/* Every metric needs the sequence, since they vary together with the one that was watched. */
	bool is_sequential = m->stopping.metric != NULL;
	ArmFinding finding = {
	    .estimate = {.baseline = quantile_of_sorted(baseline->sorted, baseline->n, 0.5),
	                 .candidate = quantile_of_sorted(candidate->sorted, candidate->n, 0.5),
	                 .change_pct = {NAN, NAN},
	                 .p = NAN,
	                 .least_p = NAN,
	                 .needed = NAN},
	    .rounds = NAN,
	    .p_mwu = NAN};
	if (!baseline->n || !candidate->n) {
		buf_printf(next_note(&finding), "no usable sample in %s",
		           name_empty_arms(baseline, candidate));
		return finding;
	}
	if (!is_sequential && has_no_spread(baseline) && has_no_spread(candidate)) {
		finding.estimate.method = "exact";
		buf_puts(next_note(&finding),
		         baseline->n + candidate->n > SIDES
		             ? "neither arm has any spread, so only the size of the change counts"
		             : "with one value a side, only the size of the change counts");
		return finding;
	}
	CommonRounds rounds = common_rounds(m);
	/* Pairing must not set aside most of what the candidate showed. */
	bool mostly_paired = rounds.units.n && 2 * rounds.units.n >= candidate->units.n;
	if (rounds.units.n && is_sequential)
		find_sequential(&finding, &rounds, m);
	else if (mostly_paired)
		find_paired(&finding, &rounds, m);
	else
		find_unpaired(&finding, m->arms, m->metric);
	if (finding.estimate.has_stalls)
		buf_puts(next_note(&finding),
		         "a few rounds cost far more, so the change is that of the totals");
	bool was_pooled = !baseline->units.n && !candidate->units.n;
	finding.p_mwu =
	    was_pooled ? finding.estimate.p
	               : mann_whitney_p(baseline->sorted, baseline->n, candidate->sorted, candidate->n);
	rounds_release(&rounds);
	return finding;
}
