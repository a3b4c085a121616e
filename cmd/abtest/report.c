/* Writes the comparisons. */
#include <math.h>

#include "comparison/verdict.h"
#include "finding.h"
#include "io/quote.h"
#include "ndjson/write.h"
#include "stats/shapiro.h"

typedef struct {
	const Samples *samples;
	const AbOptions *options;
	ShapiroCache shapiro[SIDES];
	size_t without_rounds;
} AbWriter;

static const char *put_head(Buf *out, const Matchup *m, double baseline, double candidate)
{
	Buf name = {0};
	quote_json(&name, m->metric);
	const char *note = put_comparison(
	    out, &(Comparison){.metric_json = buf_str(&name),
	                       .better = m->better,
	                       .baseline = baseline,
	                       .candidate = candidate,
	                       .match = match_of(m->pair->cells[BASELINE], m->pair->cells[CANDIDATE])});
	buf_release(&name);
	return note;
}

static void put_for_side(Buf *out, const char *name, Side side, double value)
{
	Buf field = {0};
	buf_puts(&field, name);
	buf_puts(&field, side == BASELINE ? "_baseline" : "_candidate");
	put_number(out, buf_str(&field).p, value);
	buf_release(&field);
}

static void put_description(Buf *out, AbWriter *writer, const Matchup *m, Side side)
{
	const ArmValues *arm = &m->arms[side];
	const SampleCell *cell = m->pair->cells[side];
	double mean = mean_of(arm->values, arm->n), sd = sd_of(arm->values, arm->n);
	put_for_side(out, "n", side, (double)arm->n);
	put_for_side(out, "failed", side, cell ? (double)cell->subject->failed : 0);
	put_for_side(out, "mean", side, mean);
	put_for_side(out, "median", side, quantile_of_sorted(arm->sorted, arm->n, 0.5));
	put_for_side(out, "sd", side, sd);
	put_for_side(out, "cv_pct", side, sd / fabs(mean) * 100);
	put_for_side(out, "p99", side, quantile_of_sorted(arm->sorted, arm->n, 0.99));
	put_for_side(out, "shapiro_p", side,
	             shapiro_wilk_p(arm->sorted, arm->n, &writer->shapiro[side]));
	put_for_side(out, "outliers", side, (double)outliers_of_sorted(arm->sorted, arm->n));
}

static void put_estimate(Buf *out, const ArmFinding *finding)
{
	const Estimate *estimate = &finding->estimate;
	put_number(out, "p", estimate->p);
	put_string(out, "method", estimate->method);
	put_number(out, "ci_low_pct", estimate->change_pct.low);
	put_number(out, "ci_high_pct", estimate->change_pct.high);
	put_number(out, "rounds", finding->rounds);
	put_number(out, "rounds_needed", estimate->needed);
	put_number(out, "least_p", estimate->least_p);
}

/* Returns whether this is the metric that a study watched until it was sure. */
static bool put_stopping(Buf *out, const Matchup *m, const ArmFinding *finding)
{
	const StoppingRule *rule = &m->stopping;
	if (!rule->metric)
		return false;
	if (!metric_same_quantity(m->metric, str(rule->metric))) {
		put_number(out, "until_pct", unwatched_limit_pct(rule->limit_pct));
		put_bool(out, "watched", false);
		return false;
	}
	double more_rounds = finding->estimate.needed - finding->rounds;
	put_number(out, "until_pct", rule->limit_pct);
	put_number(out, "seconds_needed", ceil(more_rounds * rule->elapsed / finding->rounds));
	return true;
}

static void write_summary(AbWriter *writer, const Matchup *m)
{
	const ArmValues *baseline = &m->arms[BASELINE], *candidate = &m->arms[CANDIDATE];
	ArmFinding finding = find_change(m);
	Buf *out = record_begin();
	put_members(out, m->pair->fields);
	const char *note = put_head(out, m, finding.estimate.baseline, finding.estimate.candidate);
	put_estimate(out, &finding);
	Flaws flaws = m->flaws;
	if (put_stopping(out, m, &finding) && finding.undecided)
		flaws.count[FLAW_UNDECIDED] = 1;
	put_description(out, writer, m, BASELINE);
	put_description(out, writer, m, CANDIDATE);
	put_number(out, "p99_change_pct",
	           change_pct_of(quantile_of_sorted(baseline->sorted, baseline->n, 0.99),
	                         quantile_of_sorted(candidate->sorted, candidate->n, 0.99)));
	if (finding.rounds > 0 && writer->options->block_value == BLOCK_MEAN &&
	    metric_same_quantity(m->metric, STR("time_us")))
		put_number(out, "stall_one_in", stall_one_in(candidate->n));
	put_number(out, "p_mwu", finding.p_mwu);
	put_number(out, "cohens_d",
	           cohens_d(baseline->values, baseline->n, candidate->values, candidate->n));
	if (baseline->drifts.n)
		put_number(out, "baseline_drift_pct", mean_of(baseline->drifts.at, baseline->drifts.n));
	const char *setup = put_matchup_doubts(out, writer->samples, m, flaws);
	if (setup)
		buf_puts(next_note(&finding), setup);
	if (note)
		buf_puts(next_note(&finding), note);
	if (m->valueless)
		buf_printf(next_note(&finding), "left out %zu sample%s with no value", m->valueless,
		           plural(m->valueless));
	if (finding.note.n)
		put_text(out, "note", buf_str(&finding.note));
	record_end();
	buf_release(&finding.note);
}

static void write_rounds(AbWriter *writer, const Matchup *m)
{
	CommonRounds rounds = common_rounds(m);
	for (size_t i = 0; i < rounds.units.n; i++) {
		Buf *out = record_begin();
		put_members(out, m->pair->fields);
		put_json(out, "round", str(writer->samples->unit_json.at[rounds.units.at[i]]));
		put_head(out, m, rounds.baseline.at[i], rounds.candidate.at[i]);
		put_count(out, "failed_baseline", m->pair->cells[BASELINE]->subject->failed);
		put_count(out, "failed_candidate", m->pair->cells[CANDIDATE]->subject->failed);
		put_matchup_doubts(out, writer->samples, m, m->flaws);
		record_end();
	}
	if (!rounds.units.n) {
		writer->without_rounds++;
		write_summary(writer, &(Matchup){.pair = m->pair,
		                                 .metric = m->metric,
		                                 .better = m->better,
		                                 .flaws = m->flaws});
	}
	rounds_release(&rounds);
}

static void write_metric(AbWriter *writer, const CellPair *pair, size_t metric)
{
	Matchup m = matchup_of(writer->samples, pair, metric, (BlockValue)writer->options->block_value);
	if (writer->options->per_round)
		write_rounds(writer, &m);
	else
		write_summary(writer, &m);
	matchup_release(&m);
}

static bool values_differ(const Series *baseline, const Series *candidate)
{
	if (!candidate)
		return false;
	size_t n = baseline->values.n;
	for (size_t i = 0; i < n && i < candidate->values.n; i++)
		if (baseline->values.at[i] != candidate->values.at[i])
			return true;
	return n && !candidate->values.n;
}

/* For each metric, whether it is known or is a number that differs between the sides of some pair.
 * The caller frees it. */
static bool *choose_metrics(CellPairs pairs, const Samples *samples)
{
	const Gathering *all = &samples->all;
	bool *chosen = xcopy(all->metrics.is_known.at, all->metrics.is_known.n, sizeof *chosen);
	for (const CellPair *pair = pairs.at; pair < pairs.at + pairs.n; pair++) {
		const SampleCell *baseline = pair->cells[BASELINE];
		for (size_t i = 0; baseline && i < baseline->subject->series.n; i++) {
			const Series *series = &all->series.at[baseline->subject->series.at[i]];
			chosen[series->metric] =
			    chosen[series->metric] ||
			    values_differ(series, cell_series(samples, pair->cells[CANDIDATE], series->metric));
		}
	}
	return chosen;
}

/* The baseline decides, so that a metric which the candidate has lost is missed. */
static void write_pair(AbWriter *writer, const CellPair *pair, const bool *chosen)
{
	const Gathering *all = &writer->samples->all;
	size_t written = 0;
	for (; written < writer->options->metrics.n; written++)
		write_metric(writer, pair, written);
	for (Side side = BASELINE; side < SIDES && !written; side++) {
		Sizes series = pair->cells[side] ? pair->cells[side]->subject->series : (Sizes){0};
		for (size_t i = 0; i < series.n; i++) {
			size_t metric = all->series.at[series.at[i]].metric;
			if (chosen[metric]) {
				write_metric(writer, pair, metric);
				written++;
			}
		}
	}
	if (written)
		return;
	/* A test that has only unknown numbers is still missed when it goes. */
	const Subject *gone =
	    pair->cells[CANDIDATE] || !pair->cells[BASELINE] ? NULL : pair->cells[BASELINE]->subject;
	for (size_t i = 0; gone && i < gone->series.n; i++)
		write_metric(writer, pair, all->series.at[gone->series.at[i]].metric);
	if (!gone || !gone->series.n)
		write_metric(writer, pair, NOT_FOUND);
}

void write_pairs(CellPairs pairs, const Samples *samples, const AbOptions *options)
{
	AbWriter writer = {.samples = samples, .options = options};
	if (samples->good)
		metric_set_check_declared(&samples->all.metrics, options->strict);
	bool *chosen = choose_metrics(pairs, samples);
	for (size_t i = 0; i < pairs.n; i++)
		write_pair(&writer, &pairs.at[i], chosen);
	if (writer.without_rounds)
		inform("%zu comparison%s with no round in both arms; each has one record with nulls",
		       writer.without_rounds, plural(writer.without_rounds));
	free(chosen);
	free(writer.shapiro[BASELINE].weights);
	free(writer.shapiro[CANDIDATE].weights);
}
