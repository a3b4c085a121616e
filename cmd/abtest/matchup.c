#include "matchup.h"

#include <math.h>

/* A sample without the field counts as a gap only if the baseline's samples all have it: else each
 * record may simply carry one metric of several. */
static void count_gaps(Matchup *m, const Series **series)
{
	if (!series[BASELINE] || !series[CANDIDATE])
		return;
	const Subject *cells[SIDES] = {m->pair->cells[BASELINE]->subject,
	                               m->pair->cells[CANDIDATE]->subject};
	bool always_there = series[BASELINE]->values.n == cells[BASELINE]->usable;
	Coverage coverage[SIDES];
	for (Side side = BASELINE; side < SIDES; side++) {
		size_t gaps = always_there ? cells[side]->usable - series[side]->values.n
		                           : series[side]->nulls + cells[side]->blank;
		coverage[side] = (Coverage){m->arms[side].n, gaps + cells[side]->skipped};
		if (m->arms[side].n)
			m->valueless += gaps;
	}
	add_coverage_flaws(&m->flaws, coverage[BASELINE], coverage[CANDIDATE]);
}

static Str metric_name(const MetricSet *metrics, size_t metric)
{
	if (metric != NOT_FOUND)
		return str(metrics->names.at[metric]);
	for (size_t i = 0; i < metrics->names.n; i++)
		if (metrics->is_known.at[i])
			return str(metrics->names.at[i]);
	return STR("time_us");
}

Matchup matchup_of(const Samples *samples, const CellPair *pair, size_t metric,
                   BlockValue block_value)
{
	Matchup m = {.pair = pair, .metric = metric_name(&samples->all.metrics, metric)};
	const Series *series[SIDES];
	Better stated[SIDES];
	for (Side side = BASELINE; side < SIDES; side++) {
		series[side] = cell_series(samples, pair->cells[side], metric);
		stated[side] = series[side] ? series[side]->stated : BETTER_UNKNOWN;
	}
	m.better = pair_direction(stated[BASELINE], stated[CANDIDATE], m.metric);
	MetricRange range = metric_range(m.metric);
	m.arms[BASELINE] = arm_of(series[BASELINE], block_value, range, NAN);
	double least_baseline = m.arms[BASELINE].n ? m.arms[BASELINE].sorted[0] : NAN;
	m.arms[CANDIDATE] = arm_of(series[CANDIDATE], block_value, range, least_baseline);
	m.flaws.count[FLAW_INVALID_BASELINE] = m.arms[BASELINE].invalid;
	m.flaws.count[FLAW_INVALID_CANDIDATE] = m.arms[CANDIDATE].invalid;
	count_gaps(&m, series);
	m.flaws.count[FLAW_ASSUMED_CONTROL] = samples->assumes_control ? 1 : 0;
	/* Rounds of two files were not run side by side, whatever their numbers. */
	m.paired = samples->file_count == 1 && pair->cells[BASELINE] && pair->cells[CANDIDATE] &&
	           pair->cells[BASELINE]->has_rounds && pair->cells[CANDIDATE]->has_rounds;
	if (m.paired)
		m.stopping = pair->cells[CANDIDATE]->stopping;
	return m;
}

void matchup_release(Matchup *m)
{
	for (Side side = BASELINE; side < SIDES; side++)
		arm_release(&m->arms[side]);
}

static Str as_json(Str escaped_word)
{
	return escaped_word.n ? str(keepf("\"%.*s\"", STR_ARG(escaped_word))) : escaped_word;
}

/* The baseline's status, as it bears on a word of the candidate's. */
static Str status_before(const Subject *baseline, Str word)
{
	if (map_find(&baseline->unclear_words, word) != NOT_FOUND)
		return word;
	if (baseline->passed)
		return STR("PASS");
	return baseline->unclear ? baseline->unclear_words.keys.at[0] : STR("");
}

/* Only what the gate must hear of: a status that is lost, or that explains a lack of values. */
static void choose_statuses(PairSide *sides, const Matchup *m, const Subject *baseline,
                            const Subject *candidate)
{
	for (size_t i = 0; i < candidate->unclear_words.keys.n; i++) {
		Str word = candidate->unclear_words.keys.at[i], before = status_before(baseline, word);
		if (status_is_lost(before, word) || !m->arms[BASELINE].n) {
			sides[BASELINE].status = as_json(before);
			sides[CANDIDATE].status = as_json(word);
			return;
		}
	}
	if (baseline->unclear && !m->arms[BASELINE].n)
		sides[BASELINE].status = as_json(baseline->unclear_words.keys.at[0]);
	if (candidate->skipped && !m->arms[CANDIDATE].n && !candidate->failed)
		sides[CANDIDATE].status = STR("\"skipped\"");
}

const char *put_matchup_doubts(Buf *out, const Samples *samples, const Matchup *m, Flaws flaws)
{
	static const Subject absent;
	const Subject *subjects[SIDES];
	Cautions cautions = {0};
	cautions_merge(&cautions, &samples->cautions);
	Pair pair = {.metric = m->metric, .flaws = flaws, .cautions = &cautions};
	for (Side side = BASELINE; side < SIDES; side++) {
		const SampleCell *cell = m->pair->cells[side];
		const Subject *subject = subjects[side] = cell ? cell->subject : &absent;
		cautions_merge(&cautions, &subject->cautions);
		pair.sides[side] =
		    (PairSide){.present = cell != NULL,
		               .has_only_nulls = has_only_nulls(&samples->all, subject),
		               .reason = subject->failed || !subject->usable ? subject->reason : STR(""),
		               .setup = subject->setup};
	}
	choose_statuses(pair.sides, m, subjects[BASELINE], subjects[CANDIDATE]);
	const char *setup = put_pair_doubts(out, &pair);
	map_release(&cautions);
	return setup;
}

CommonRounds common_rounds(const Matchup *m)
{
	const ArmValues *baseline = &m->arms[BASELINE], *candidate = &m->arms[CANDIDATE];
	CommonRounds rounds = {0};
	for (size_t i = 0, j = 0; m->paired && i < baseline->units.n; i++) {
		while (j < candidate->units.n && candidate->units.at[j] < baseline->units.at[i])
			j++;
		if (j < candidate->units.n && candidate->units.at[j] == baseline->units.at[i]) {
			PUSH(rounds.baseline, baseline->unit_values.at[i]);
			PUSH(rounds.candidate, candidate->unit_values.at[j]);
			PUSH(rounds.units, baseline->units.at[i]);
		}
	}
	return rounds;
}

void rounds_release(CommonRounds *rounds)
{
	free(rounds->baseline.at);
	free(rounds->candidate.at);
	free(rounds->units.at);
}
