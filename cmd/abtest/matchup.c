#include "matchup.h"

#include <math.h>

/* A sample without the field counts as a gap only if the baseline's samples all have it: else each
 * record may simply carry one metric of several. */
static void count_gaps(Matchup *m, const SampleSeries **series)
{
	if (!series[BASELINE] || !series[CANDIDATE])
		return;
	const SampleCell *const *cells = m->pair->cells;
	bool always_there = series[BASELINE]->values.n == cells[BASELINE]->usable;
	Coverage coverage[SIDES];
	for (Side side = BASELINE; side < SIDES; side++) {
		size_t gaps = always_there ? cells[side]->usable - series[side]->values.n
		                           : series[side]->nulls + cells[side]->blank;
		coverage[side] = (Coverage){m->arms[side].n, gaps + cells[side]->skipped};
		if (gaps && m->arms[side].n) {
			m->valueless += gaps;
			m->arms_with_gaps++;
		}
	}
	add_coverage_flaws(&m->flaws, coverage[BASELINE], coverage[CANDIDATE]);
}

static bool has_only_nulls(const Samples *samples, const SampleCell *cell)
{
	for (size_t i = 0; i < cell->series.n; i++)
		if (samples->series.at[cell->series.at[i]].values.n)
			return false;
	return cell->series.n > 0;
}

static Str metric_name(const Samples *samples, size_t metric)
{
	if (metric != NOT_FOUND)
		return str(samples->metrics.names.at[metric]);
	return samples->metrics.names.n ? str(samples->metrics.names.at[0]) : STR("time_us");
}

/* Text in place of a number is an error only in a metric that is compared. */
static void refuse_unreadable(const SampleSeries *series)
{
	if (series && series->unreadable.name.n)
		field_number(&(Record){.place = series->unreadable_at}, &series->unreadable);
}

Matchup matchup_of(const Samples *samples, const CellPair *pair, size_t metric,
                   BlockValue block_value)
{
	Matchup m = {.pair = pair, .metric = metric_name(samples, metric)};
	const SampleSeries *series[SIDES];
	for (Side side = BASELINE; side < SIDES; side++) {
		series[side] = cell_series(samples, pair->cells[side], metric);
		refuse_unreadable(series[side]);
	}
	MetricRange range = metric_range(m.metric);
	m.arms[BASELINE] = arm_of(series[BASELINE], block_value, range, NAN);
	double least_baseline = m.arms[BASELINE].n ? m.arms[BASELINE].sorted[0] : NAN;
	m.arms[CANDIDATE] = arm_of(series[CANDIDATE], block_value, range, least_baseline);
	m.flaws.count[FLAW_INVALID_BASELINE] = m.arms[BASELINE].invalid;
	m.flaws.count[FLAW_INVALID_CANDIDATE] = m.arms[CANDIDATE].invalid;
	count_gaps(&m, series);
	/* A new test that measured nothing is broken, though no baseline shows what it lacks. */
	if (!pair->cells[BASELINE] && series[CANDIDATE] &&
	    has_only_nulls(samples, pair->cells[CANDIDATE]))
		m.flaws.count[FLAW_MISSING_VALUES] = series[CANDIDATE]->nulls;
	/* Rounds of two files were not run side by side, whatever their numbers. */
	m.paired = samples->file_count == 1 && pair->cells[BASELINE] && pair->cells[CANDIDATE] &&
	           pair->cells[BASELINE]->has_rounds && pair->cells[CANDIDATE]->has_rounds;
	return m;
}

void matchup_release(Matchup *m)
{
	for (Side side = BASELINE; side < SIDES; side++)
		arm_release(&m->arms[side]);
}

Better matchup_direction(const Matchup *m)
{
	Better stated = BETTER_UNKNOWN;
	for (Side side = BASELINE; side < SIDES; side++)
		if (m->pair->cells[side])
			stated = reconcile_better(stated,
			                          stated_better(m->pair->cells[side]->directions, m->metric));
	return settle_better(stated, m->metric);
}

const StoppingRule *matchup_stopping(const Matchup *m)
{
	static const StoppingRule none;
	return m->paired ? &m->pair->cells[CANDIDATE]->stopping : &none;
}

ArmFinding matchup_examine(const Matchup *m)
{
	const StoppingRule *rule = matchup_stopping(m);
	Better better = matchup_direction(m);
	SequenceGoal goal = {rule->limit_pct, better != BETTER_HIGHER, better != BETTER_LOWER,
	                     rule->family};
	/* Every metric needs the sequence, since they vary together with the one that was watched. */
	return find_change(&m->arms[BASELINE], &m->arms[CANDIDATE], m->paired,
	                   rule->metric ? &goal : NULL);
}

/* The baseline's status, as it bears on a word of the candidate's. */
static Str status_before(const SampleCell *baseline, Str word)
{
	if (baseline && map_find(&baseline->unclear, word) != NOT_FOUND)
		return word;
	if (baseline && baseline->passed)
		return STR("PASS");
	return baseline && baseline->unclear.keys.n ? baseline->unclear.keys.at[0] : STR("");
}

StatusPair matchup_statuses(const Matchup *m)
{
	const SampleCell *baseline = m->pair->cells[BASELINE], *candidate = m->pair->cells[CANDIDATE];
	for (size_t i = 0; candidate && i < candidate->unclear.keys.n; i++) {
		Str word = candidate->unclear.keys.at[i], before = status_before(baseline, word);
		if (status_is_lost(before, word) || !m->arms[BASELINE].n)
			return (StatusPair){before, word};
	}
	StatusPair statuses = {STR(""), STR("")};
	if (baseline && baseline->unclear.keys.n && !m->arms[BASELINE].n)
		statuses.before = baseline->unclear.keys.at[0];
	if (candidate && candidate->skipped && !m->arms[CANDIDATE].n && !candidate->failed)
		statuses.after = STR("skipped");
	return statuses;
}
