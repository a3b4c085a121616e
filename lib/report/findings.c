/* Reads comparisons into findings, and orders them. The words are in wording.c. */
#include "report/findings.h"

#include <ctype.h>
#include <math.h>

#include "records/role.h"
#include "records/status.h"
#include "report/remark.h"
#include "stats/sort.h"

bool findings_takes(const Record *record)
{
	return is_comparison(record) || (record_get(record, "verdict") && record_get(record, "metric"));
}

static void add_label(Findings *report, const char *field, const char *title)
{
	PUSH(report->labels, (OldLabel){.field = field, .title = title});
	map_intern(&LAST(report->labels).values, STR(""));
}

static const char *capitalised(const char *word)
{
	return keepf("%c%s", toupper((unsigned char)*word), word + 1);
}

static void start_labels(Findings *report)
{
	add_label(report, "name", "Name");
	for (Words field = identity_fields(); *field; field++)
		if (!is_in_name(*field))
			add_label(report, *field, capitalised(*field));
	add_label(report, "input_metric", "Of");
	add_label(report, "baseline_arm", "Against");
	add_label(report, "commit", "Commit");
}

static void set_label(OldLabel *label, size_t finding, Str text)
{
	if (!text.n)
		return;
	while (label->value_of.n < finding)
		PUSH(label->value_of, 0);
	PUSH(label->value_of, map_intern(&label->values, text));
}

Str old_label_of(const OldLabel *label, size_t finding)
{
	return label->values.keys.at[finding < label->value_of.n ? label->value_of.at[finding] : 0];
}

static Str text_of(Findings *report, const Record *record, const char *field)
{
	return field_text(record_get(record, field), &report->scratch[0]);
}

static void read_labels(Findings *report, const Record *record)
{
	Buf *name = &report->line;
	name->n = 0;
	add_record_name(name, record);
	if (record_get(record, "geomean")) {
		buf_separate(name, ": ");
		buf_printf(name, "geomean of %.*s", STR_ARG(field_bare(record_get(record, "n"))));
	}
	set_label(&report->labels.at[0], report->findings.n, buf_str(name));
	for (size_t i = 1; i < report->labels.n; i++) {
		OldLabel *label = &report->labels.at[i];
		set_label(label, report->findings.n, text_of(report, record, label->field));
	}
}

static Topic topic_of(const Judgement *judgement)
{
	bool passed = judgement->verdict == VERDICT_PASS;
	if (judgement->excused || (passed && judgement->excused_failure.n))
		return TOPIC_EXCUSED;
	if (!passed)
		return (Topic)judgement->verdict;
	if (!judgement->compared)
		return TOPIC_NOT_COMPARED;
	return judgement->unchanged ? TOPIC_UNCHANGED : TOPIC_NO_CHANGE_SHOWN;
}

static void read_judgement(Findings *report, Finding *finding, const Record *record)
{
	Judgement *judgement = &finding->judgement;
	if (!judgement_read(judgement, record, report->scratch)) {
		*judgement = (Judgement){.limit_pct = NAN,
		                         .limit_absolute = NAN,
		                         .max_value = NAN,
		                         .min_value = NAN,
		                         .hidden_pct = NAN};
		finding->topic = TOPIC_UNJUDGED;
		return;
	}
	judgement->reason = arena_copy(&report->text, judgement->reason);
	judgement->excused_failure = arena_copy(&report->text, judgement->excused_failure);
	finding->topic = topic_of(judgement);
	gate_add(&report->gate, record, judgement);
}

static Str keep_value(Findings *report, const Record *record, const char *side)
{
	bool is_ratio = record_get(record, "geomean");
	return is_ratio ? STR("") : arena_copy(&report->text, field_bare(record_get(record, side)));
}

static void read_values(Findings *report, Finding *finding, const Record *record)
{
	finding->metric = arena_copy(&report->text, text_of(report, record, "metric"));
	finding->better = better_parse(field_bare(record_get(record, "better")));
	if (!finding->better)
		finding->better = metric_better(finding->metric);
	finding->baseline = record_number_or_nan(record, "baseline");
	finding->candidate = record_number_or_nan(record, "candidate");
	finding->baseline_json = keep_value(report, record, "baseline");
	finding->candidate_json = keep_value(report, record, "candidate");
	finding->change_pct = record_number_or_nan(record, "change_pct");
	if (!record_get(record, "change_pct") && finding->baseline > 0)
		finding->change_pct = change_pct_of(finding->baseline, finding->candidate);
	finding->low_pct = record_number_or_nan(record, "ci_low_pct");
	finding->high_pct = record_number_or_nan(record, "ci_high_pct");
	finding->p = record_number_or_nan(record, "p_adj");
	report->has_corrected_p |= !isnan(finding->p);
	if (isnan(finding->p))
		finding->p = record_number_or_nan(record, "p");
	finding->failed = record_number_or_nan(record, "failed_candidate") > 0 ||
	                  status_is_lost(field_bare(record_get(record, "baseline_status")),
	                                 field_bare(record_get(record, "candidate_status")));
}

double finding_harm(const Finding *finding, double change)
{
	if (finding->better == BETTER_HIGHER)
		return -change;
	return finding->better == BETTER_LOWER ? change : fabs(change);
}

double finding_limit_pct(const Finding *finding)
{
	const Judgement *judgement = &finding->judgement;
	return fmax(judgement->limit_pct, judgement->limit_absolute / fabs(finding->baseline) * 100);
}

static bool has_fraction(double value)
{
	return isfinite(value) && value != floor(value);
}

void findings_add(Findings *report, const Record *record)
{
	if (!findings_takes(record))
		die_at(record->place, "this is no comparison: it has no \"baseline\" or \"candidate\"");
	if (!report->labels.n)
		start_labels(report);
	Finding finding = {0};
	read_labels(report, record);
	read_judgement(report, &finding, record);
	read_values(report, &finding, record);
	read_remark(report, &finding, record);
	Str difference = text_of(report, record, "setup_differs");
	if (difference.n)
		map_intern(&report->setups, difference);
	cautions_take(&report->cautions, field_json(record_get(record, "cautions")));
	if (has_fraction(finding.baseline) || has_fraction(finding.candidate))
		map_intern(&report->fractional_metrics, finding.metric);
	report->has_intervals |= !isnan(finding.low_pct) && !isnan(finding.high_pct);
	report->has_p |= !isnan(finding.p);
	if (isfinite(finding.change_pct))
		report->largest_change = fmax(report->largest_change, fabs(finding.change_pct));
	PUSH(report->topics[finding.topic], report->findings.n);
	PUSH(report->findings, finding);
}

/* Higher is shown first. Equals keep the order of the input. */
static double urgency(const Finding *finding)
{
	if (finding->topic == TOPIC_UNCHANGED || finding->topic == TOPIC_NOT_COMPARED)
		return 0;
	if (finding->failed)
		return INFINITY;
	if (finding->topic == TOPIC_NO_CHANGE_SHOWN) {
		double hidden = finding->judgement.hidden_pct;
		return isnan(hidden) ? INFINITY : finding_harm(finding, hidden);
	}
	if (finding->topic == TOPIC_UNJUDGED)
		return isnan(finding->change_pct) ? -INFINITY : finding_harm(finding, finding->change_pct);
	return isnan(finding->change_pct) ? INFINITY : fabs(finding->change_pct);
}

static void sort_topic(const Findings *report, Sizes *topic)
{
	if (!topic->n)
		return;
	double *calm = xcalloc(topic->n, sizeof *calm);
	for (size_t i = 0; i < topic->n; i++)
		calm[i] = -urgency(&report->findings.at[topic->at[i]]);
	Ranked *order = sorted_with_places(calm, topic->n);
	size_t *before = xcopy(topic->at, topic->n, sizeof *before);
	for (size_t i = 0; i < topic->n; i++)
		topic->at[i] = before[order[i].index];
	free(before);
	free(order);
	free(calm);
}

static bool label_varies(const OldLabel *label, size_t findings)
{
	for (size_t i = 1; i < findings; i++)
		if (old_label_of(label, i).p != old_label_of(label, 0).p)
			return true;
	return false;
}

static bool same_number(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

static bool same_limit(const Finding *a, const Finding *b)
{
	return same_number(a->judgement.limit_pct, b->judgement.limit_pct) &&
	       same_number(a->judgement.limit_absolute, b->judgement.limit_absolute) &&
	       (isnan(a->judgement.limit_absolute) || str_eq(a->metric, b->metric));
}

void findings_finish(Findings *report)
{
	for (size_t i = 1; i < report->findings.n; i++) {
		const Finding *first = report->findings.at, *finding = &report->findings.at[i];
		report->has_metric_column |= !str_eq(first->metric, finding->metric);
		report->limits_differ |= !same_limit(first, finding);
	}
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		sort_topic(report, &report->topics[topic]);
	for (size_t i = 0; i < report->labels.n; i++) {
		const OldLabel *label = &report->labels.at[i];
		if (i == 0 ? label->value_of.n > 0 : label_varies(label, report->findings.n))
			PUSH(report->columns, label);
	}
	report->has_metric_column |= !report->columns.n;
}

void findings_release(Findings *report)
{
	for (size_t i = 0; i < report->labels.n; i++) {
		map_release(&report->labels.at[i].values);
		free(report->labels.at[i].value_of.at);
	}
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		free(report->topics[topic].at);
	free(report->labels.at);
	free(report->columns.at);
	free(report->findings.at);
	map_release(&report->setups);
	map_release(&report->cautions);
	map_release(&report->fractional_metrics);
	comparison_reader_release(&report->reader);
	arena_release(&report->text);
	buf_release(&report->scratch[0]);
	buf_release(&report->scratch[1]);
	buf_release(&report->line);
}
