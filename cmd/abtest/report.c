#include "report.h"

#include <math.h>

#include "choice.h"
#include "io/quote.h"
#include "matchup.h"
#include "records/setup.h"
#include "records/write.h"
#include "stats/shapiro.h"

typedef struct {
	const Samples *samples;
	const AbOptions *options;
	ShapiroCache shapiro[SIDES];
	size_t autocorrelated, without_rounds, with_lone_rounds, with_gaps, mixed_setups;
} AbWriter;

static const char *put_head(Buf *out, const Matchup *m, double baseline, double candidate)
{
	Buf name = {0};
	quote_json(&name, m->metric);
	const char *note = put_comparison(
	    out, &(Comparison){.metric_json = buf_str(&name),
	                       .better = matchup_direction(m),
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

static void put_status(Buf *out, const char *name, Str escaped_word)
{
	if (!escaped_word.n)
		return;
	put_plain_name(out, name);
	buf_printf(out, "\"%.*s\"", STR_ARG(escaped_word));
}

static void put_statuses(Buf *out, const Matchup *m)
{
	const SampleCell *candidate = m->pair->cells[CANDIDATE];
	StatusPair statuses = matchup_statuses(m);
	put_status(out, "baseline_status", statuses.before);
	put_status(out, "candidate_status", statuses.after);
	if (candidate && candidate->reason)
		put_string(out, "candidate_reason", candidate->reason);
}

static void put_setup(Buf *out, AbWriter *writer, const Matchup *m, ArmFinding *finding)
{
	const SampleCell *baseline = m->pair->cells[BASELINE], *candidate = m->pair->cells[CANDIDATE];
	Buf text = {0};
	if (baseline && candidate &&
	    setup_describe_difference(&text, baseline->setup, candidate->setup, m->metric)) {
		put_text(out, "setup_differs", buf_str(&text));
		buf_add(next_note(finding), buf_str(&text));
		if (!writer->mixed_setups++)
			warn_at(candidate->place, "%s; the arms may measure different things", text.p);
	}
	buf_release(&text);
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
	const StoppingRule *rule = matchup_stopping(m);
	if (!rule->metric || !metric_same_quantity(m->metric, str(rule->metric)))
		return false;
	double more_rounds = finding->estimate.needed - finding->rounds;
	put_number(out, "until_pct", rule->limit_pct);
	put_number(out, "seconds_needed", ceil(more_rounds * rule->elapsed / finding->rounds));
	return true;
}

static void write_summary(AbWriter *writer, const Matchup *m)
{
	const ArmValues *baseline = &m->arms[BASELINE], *candidate = &m->arms[CANDIDATE];
	ArmFinding finding = matchup_examine(m);
	if (finding.autocorrelated)
		writer->autocorrelated++;
	if (finding.lone_rounds)
		writer->with_lone_rounds++;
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
	put_number(out, "p_mwu", finding.p_mwu);
	put_number(out, "cohens_d",
	           cohens_d(baseline->values, baseline->n, candidate->values, candidate->n));
	if (baseline->drifts.n)
		put_number(out, "baseline_drift_pct", mean_of(baseline->drifts.at, baseline->drifts.n));
	put_statuses(out, m);
	put_flaws(out, &flaws);
	put_setup(out, writer, m, &finding);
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
	CommonRounds rounds =
	    m->paired ? common_rounds(&m->arms[BASELINE], &m->arms[CANDIDATE]) : (CommonRounds){0};
	for (size_t i = 0; i < rounds.units.n; i++) {
		Buf *out = record_begin();
		put_members(out, m->pair->fields);
		put_json(out, "round", str(writer->samples->unit_json.at[rounds.units.at[i]]));
		put_head(out, m, rounds.baseline.at[i], rounds.candidate.at[i]);
		put_count(out, "failed_baseline", m->pair->cells[BASELINE]->failed);
		put_count(out, "failed_candidate", m->pair->cells[CANDIDATE]->failed);
		put_statuses(out, m);
		put_flaws(out, &m->flaws);
		record_end();
	}
	if (!rounds.units.n) {
		writer->without_rounds++;
		write_summary(writer, &(Matchup){.pair = m->pair, .metric = m->metric, .flaws = m->flaws});
	}
	rounds_release(&rounds);
}

static void write_metric(AbWriter *writer, const CellPair *pair, size_t metric)
{
	Matchup m = matchup_of(writer->samples, pair, metric, (BlockValue)writer->options->block_value);
	writer->with_gaps += m.arms_with_gaps;
	if (writer->options->per_round)
		write_rounds(writer, &m);
	else
		write_summary(writer, &m);
	matchup_release(&m);
}

/* Such as a harness's own mean of other rows, which is imported only for old baselines to meet. */
static bool is_only_verbatim(const SampleCell *cell)
{
	return !cell || cell->only_verbatim == cell->usable + cell->failed + cell->skipped;
}

void write_pairs(CellPairs pairs, const Samples *samples, const AbOptions *options)
{
	AbWriter writer = {.samples = samples, .options = options};
	Sizes metrics = {0};
	for (size_t i = 0; i < pairs.n; i++) {
		const SampleCell *const *cells = pairs.at[i].cells;
		if (is_only_verbatim(cells[BASELINE]) && is_only_verbatim(cells[CANDIDATE]))
			continue;
		choose_metrics(&metrics, &pairs.at[i], samples, options);
		for (size_t j = 0; j < metrics.n; j++)
			write_metric(&writer, &pairs.at[i], metrics.at[j]);
		if (!metrics.n)
			write_metric(&writer, &pairs.at[i], NOT_FOUND);
	}
	if (writer.autocorrelated)
		warn("in %zu comparison%s the samples are autocorrelated, so p is too small; measure in "
		     "shuffled rounds, as devbench does",
		     writer.autocorrelated, plural(writer.autocorrelated));
	if (writer.with_gaps)
		warn("left out samples with no value, in %zu arm%s", writer.with_gaps,
		     plural(writer.with_gaps));
	if (writer.with_lone_rounds)
		warn("left out rounds that only one arm has, in %zu comparison%s", writer.with_lone_rounds,
		     plural(writer.with_lone_rounds));
	if (writer.without_rounds)
		inform("%zu comparison%s with no round in both arms; each has one record with nulls",
		       writer.without_rounds, plural(writer.without_rounds));
	free(metrics.at);
	free(writer.shapiro[BASELINE].weights);
	free(writer.shapiro[CANDIDATE].weights);
}
