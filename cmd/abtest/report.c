#include "report.h"

#include <math.h>

#include "estimate.h"
#include "io/quote.h"
#include "records/comparison.h"
#include "records/write.h"
#include "stats/shapiro.h"

enum { BASELINE, CANDIDATE, SIDES };

typedef struct {
	const Samples *samples;
	const AbOptions *options;
	ShapiroCache shapiro[SIDES];
	size_t autocorrelated, without_rounds, with_gaps;
} Writer;

static const char *put_head(Buf *out, const Pair *pair, const char *metric, double baseline,
                            double candidate)
{
	Buf name = {0};
	quote_json(&name, str(metric));
	const char *note = put_comparison(out, &(Comparison){
	                                           .metric_json = buf_str(&name),
	                                           .better = metric_better(str(metric)),
	                                           .baseline = baseline,
	                                           .candidate = candidate,
	                                           .match = !pair->candidate  ? MATCH_BASELINE_ONLY
	                                                    : !pair->baseline ? MATCH_CANDIDATE_ONLY
	                                                                      : MATCH_BOTH,
	                                       });
	buf_release(&name);
	return note;
}

static void put_for_side(Buf *out, const char *name, size_t side, double value)
{
	Buf field = {0};
	buf_puts(&field, name);
	buf_puts(&field, side == BASELINE ? "_baseline" : "_candidate");
	put_number(out, buf_str(&field).p, value);
	buf_release(&field);
}

static void put_description(Buf *out, Writer *writer, size_t side, const Arm *arm, const Cell *cell)
{
	double mean = mean_of(arm->values, arm->n), sd = sd_of(arm->values, arm->n);
	put_for_side(out, "n", side, (double)arm->n);
	put_for_side(out, "failed", side, cell ? (double)cell->failed : 0);
	put_for_side(out, "mean", side, mean);
	put_for_side(out, "median", side, quantile_of_sorted(arm->sorted, arm->n, 0.5));
	put_for_side(out, "sd", side, sd);
	put_for_side(out, "cv_pct", side, sd / fabs(mean) * 100);
	put_for_side(out, "p99", side, quantile_of_sorted(arm->sorted, arm->n, 0.99));
	put_for_side(out, "shapiro_p", side,
	             shapiro_wilk_p(arm->sorted, arm->n, &writer->shapiro[side]));
	put_for_side(out, "outliers", side, (double)outliers_of_sorted(arm->sorted, arm->n));
}

/* A status of the candidate's samples that the gate must hear of; empty if there is none. */
static Str lost_status(const Cell *baseline, const Cell *candidate)
{
	for (size_t i = 0; candidate && i < candidate->unclear.keys.n; i++) {
		Str word = candidate->unclear.keys.at[i], before = STR("");
		if (baseline && map_find(&baseline->unclear, word) != NOT_FOUND)
			before = word;
		else if (baseline && baseline->passed)
			before = STR("PASS");
		if (status_is_lost(before, word))
			return word;
	}
	return STR("");
}

static void put_statuses(Buf *out, const Pair *pair, const Arm *candidate)
{
	const Cell *cell = pair->candidate;
	Str lost = lost_status(pair->baseline, cell);
	if (lost.n) {
		if (pair->baseline && pair->baseline->passed)
			put_string(out, "baseline_status", "PASS");
		put_text(out, "candidate_status", lost);
	} else if (cell && cell->skipped && !candidate->n && !cell->failed) {
		put_string(out, "candidate_status", "skipped");
	}
	if (cell && cell->reason)
		put_string(out, "candidate_reason", cell->reason);
}

/* An arm with no value at all gets a note of its own. */
static size_t count_valueless(const Cell *cell, const Arm *arm)
{
	return cell && arm->n && cell->usable > arm->n ? cell->usable - arm->n : 0;
}

static void write_summary(Writer *writer, const Pair *pair, const char *metric, const Arm *arms,
                          bool paired)
{
	const Arm *baseline = &arms[BASELINE], *candidate = &arms[CANDIDATE];
	Estimate estimate = estimate_change(baseline, candidate, paired);
	writer->autocorrelated += estimate.autocorrelated;
	Buf *out = record_begin();
	put_members(out, pair->fields);
	const char *note = put_head(out, pair, metric, estimate.baseline, estimate.candidate);
	put_number(out, "p", estimate.p);
	put_string(out, "method", estimate.method);
	put_number(out, "ci_low_pct", estimate.change_pct.low);
	put_number(out, "ci_high_pct", estimate.change_pct.high);
	put_number(out, "rounds", estimate.rounds);
	put_number(out, "rounds_needed", estimate.rounds_needed);
	put_description(out, writer, BASELINE, baseline, pair->baseline);
	put_description(out, writer, CANDIDATE, candidate, pair->candidate);
	put_number(out, "p99_change_pct",
	           change_pct_of(quantile_of_sorted(baseline->sorted, baseline->n, 0.99),
	                         quantile_of_sorted(candidate->sorted, candidate->n, 0.99)));
	put_number(out, "p_mwu", estimate.p_mwu);
	put_number(out, "cohens_d",
	           cohens_d(baseline->values, baseline->n, candidate->values, candidate->n));
	if (baseline->drifts.n)
		put_number(out, "baseline_drift_pct", mean_of(baseline->drifts.at, baseline->drifts.n));
	put_statuses(out, pair, candidate);
	if (note)
		buf_puts(next_note(&estimate), note);
	size_t valueless =
	    count_valueless(pair->baseline, baseline) + count_valueless(pair->candidate, candidate);
	if (valueless)
		buf_printf(next_note(&estimate), "left out %zu sample%s with no value", valueless,
		           plural(valueless));
	if (estimate.note.n)
		put_text(out, "note", buf_str(&estimate.note));
	record_end();
	buf_release(&estimate.note);
}

static void write_rounds(Writer *writer, const Pair *pair, const char *metric, const Arm *arms,
                         bool paired)
{
	Rounds rounds = paired ? common_rounds(&arms[BASELINE], &arms[CANDIDATE]) : (Rounds){0};
	writer->without_rounds += !rounds.units.n;
	for (size_t i = 0; i < rounds.units.n; i++) {
		Buf *out = record_begin();
		put_members(out, pair->fields);
		put_json(out, "round", str(writer->samples->unit_json.at[rounds.units.at[i]]));
		put_head(out, pair, metric, rounds.baseline.at[i], rounds.candidate.at[i]);
		put_count(out, "failed_baseline", pair->baseline->failed);
		put_count(out, "failed_candidate", pair->candidate->failed);
		record_end();
	}
	if (!rounds.units.n)
		write_summary(writer, pair, metric, (Arm[SIDES]){{0}, {0}}, false);
	rounds_release(&rounds);
}

static void write_metric(Writer *writer, const Pair *pair, const char *metric)
{
	const Cell *cells[SIDES] = {pair->baseline, pair->candidate};
	const Series *series[SIDES];
	Arm arms[SIDES];
	for (size_t side = 0; side < SIDES; side++) {
		series[side] = cells[side] ? cell_series(cells[side], metric) : NULL;
		metric = side == BASELINE && series[side] ? series[side]->metric : metric;
		arms[side] = arm_of(series[side], metric, (BlockValue)writer->options->block_value);
		writer->with_gaps += count_valueless(cells[side], &arms[side]) > 0;
	}
	/* Rounds of two files were not run side by side, whatever their numbers. */
	bool paired = writer->samples->file_count == 1 && cells[BASELINE] && cells[CANDIDATE] &&
	              cells[BASELINE]->has_rounds && cells[CANDIDATE]->has_rounds;
	(writer->options->per_round ? write_rounds : write_summary)(writer, pair, metric, arms, paired);
	for (size_t side = 0; side < SIDES; side++)
		arm_release(&arms[side]);
}

static void write_pair(Writer *writer, const Pair *pair)
{
	Strings named = writer->options->metrics;
	const Cell *leading =
	    pair->baseline && pair->baseline->series.n ? pair->baseline : pair->candidate;
	for (size_t i = 0; i < named.n; i++)
		write_metric(writer, pair, named.at[i]);
	for (size_t i = 0; !named.n && leading && i < leading->series.n; i++)
		write_metric(writer, pair, leading->series.at[i].metric);
	if (!named.n && (!leading || !leading->series.n))
		write_metric(writer, pair, "time_us");
}

void write_pairs(Pairs pairs, const Samples *samples, const AbOptions *options)
{
	Writer writer = {.samples = samples, .options = options};
	for (size_t i = 0; i < pairs.n; i++)
		write_pair(&writer, &pairs.at[i]);
	if (writer.autocorrelated)
		warn("in %zu comparison%s the samples are autocorrelated, so p is too small; measure in "
		     "shuffled rounds, as devbench does",
		     writer.autocorrelated, plural(writer.autocorrelated));
	if (writer.with_gaps)
		warn("left out samples with no value, in %zu arm%s", writer.with_gaps,
		     plural(writer.with_gaps));
	if (writer.without_rounds)
		inform("%zu comparison%s with no round in both arms; each has one record with nulls",
		       writer.without_rounds, plural(writer.without_rounds));
	free(writer.shapiro[BASELINE].weights);
	free(writer.shapiro[CANDIDATE].weights);
}
