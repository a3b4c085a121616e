/* Comparisons: what failed, the charts, and then the rest, each topic as a table. */
#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "html.h"
#include "report/figure.h"
#include "report/findings.h"

/* With more records than this, the table of all their fields is left out. */
enum { MOST_RECORDS_IN_FULL = 1000, FEW_ROUTINE_ROWS = 12 };

typedef struct {
	Buf *out;
	const PageSettings *settings;
	Findings report;
	Pairs pairs; /* a row for each finding */
	Buf cell;
} ComparisonSection;

/* The columns that some row of a topic has something for. */
typedef struct {
	bool metric, values[SIDES], change, ratio, interval, limit, p, remark;
} TopicColumns;

static Str remark_of(const ComparisonSection *all, size_t number)
{
	const Finding *finding = &all->report.findings.at[number];
	size_t reason = all->pairs.rows.at[number].reason;
	if (!finding->remark.n && reason != NO_REASON)
		return all->pairs.reasons.keys.at[reason];
	return finding->aside;
}

static TopicColumns columns_of(const ComparisonSection *all, Topic topic)
{
	TopicColumns has = {.metric = all->report.has_metric_column};
	const Sizes *numbers = &all->report.topics[topic];
	for (size_t i = 0; i < numbers->n; i++) {
		const Finding *finding = &all->report.findings.at[numbers->at[i]];
		has.values[BASELINE] |= finding->baseline_json.n > 0;
		has.values[CANDIDATE] |= finding->candidate_json.n > 0;
		has.change |= !isnan(finding->change_pct);
		has.interval |= !isnan(finding->low_pct) && !isnan(finding->high_pct);
		has.limit |= all->report.limits_differ && finding->judgement.compared;
		has.p |= !isnan(finding->p);
		has.remark |= remark_of(all, numbers->at[i]).n > 0;
	}
	has.ratio = has.change && !pairs_are_changes(&all->pairs);
	return has;
}

static void add_headings(ComparisonSection *all, TopicColumns has)
{
	const Findings *report = &all->report;
	for (size_t i = 0; i < report->columns.n; i++)
		html_heading(all->out, report->columns.at[i]->title, false);
	if (has.metric)
		html_heading(all->out, "Metric", false);
	if (has.ratio)
		html_key_heading(all->out, "Ratio");
	else if (has.change)
		html_key_heading(all->out, "Change");
	if (has.values[BASELINE])
		html_heading(all->out, capitalised(all->settings->style.baseline_name), true);
	if (has.values[CANDIDATE])
		html_heading(all->out, capitalised(all->settings->style.candidate_name), true);
	if (has.interval)
		html_heading(all->out, "Interval", true);
	if (has.limit)
		html_heading(all->out, "Limit", true);
	if (has.p)
		html_heading(all->out, report->has_corrected_p ? "Corrected p" : "p", true);
	if (has.remark)
		html_heading(all->out, "Remark", false);
}

/* Writes and empties `cell`. */
static void end_number_cell(ComparisonSection *all, const char *classes, double value)
{
	html_number_cell(all->out, classes, value, buf_str(&all->cell));
	all->cell.n = 0;
}

static void add_labels(ComparisonSection *all, size_t number)
{
	for (size_t i = 0; i < all->report.columns.n; i++) {
		const OldLabel *label = all->report.columns.at[i];
		if (strcmp(label->field, "commit") != 0) {
			html_name_cell(all->out, i ? "label" : "name", old_label_of(label, number));
			continue;
		}
		buf_puts(all->out, "<td>");
		html_commit(all->out, all->settings, old_label_of(label, number), STR(""));
		buf_puts(all->out, "</td>");
	}
}

static const char *colour_of(Topic topic)
{
	if (topic == (Topic)VERDICT_INCONCLUSIVE)
		return "doubtful";
	if (topic == (Topic)VERDICT_IMPROVED)
		return "good";
	return topic_fails(topic) ? "bad" : "";
}

static void add_ratio_cell(ComparisonSection *all, double ratio)
{
	if (isfinite(ratio)) {
		number_format_rounded(&all->cell, ratio, GLANCE_DIGITS);
		buf_puts(&all->cell, "×");
	}
	end_number_cell(all, "key", ratio);
}

static void add_change_cell(ComparisonSection *all, const Finding *finding)
{
	char classes[32];
	snprintf(classes, sizeof classes, "key %s", colour_of(finding->topic));
	if (isfinite(finding->change_pct))
		number_format_change(&all->cell, finding->change_pct);
	end_number_cell(all, classes, finding->change_pct);
}

static void add_row(ComparisonSection *all, size_t number, TopicColumns has)
{
	const Finding *finding = &all->report.findings.at[number];
	add_labels(all, number);
	if (has.metric)
		html_cell(all->out, "soft", finding->metric);
	if (has.ratio)
		add_ratio_cell(all, all->pairs.rows.at[number].ratio);
	else if (has.change)
		add_change_cell(all, finding);
	for (Side side = BASELINE; side < SIDES; side++) {
		if (!has.values[side])
			continue;
		findings_add_value(&all->cell, &all->report, finding, side, USUAL_DIGITS);
		end_number_cell(all, "", side == BASELINE ? finding->baseline : finding->candidate);
	}
	if (has.interval) {
		finding_add_interval(&all->cell, finding);
		end_number_cell(all, "", finding->low_pct);
	}
	if (has.limit) {
		finding_add_limit(&all->cell, finding);
		end_number_cell(all, "", finding_limit_pct(finding));
	}
	if (has.p) {
		add_p_value(&all->cell, finding->p, GLANCE_DIGITS);
		end_number_cell(all, "", finding->p);
	}
	if (has.remark)
		html_cell(all->out, "prose soft", remark_of(all, number));
}

static void add_topic(ComparisonSection *all, Topic topic)
{
	const Sizes *numbers = &all->report.topics[topic];
	if (!numbers->n)
		return;
	bool is_whole = numbers->n == all->report.findings.n;
	html_begin_fold(all->out, topic == TOPIC_UNJUDGED && is_whole ? "Rows" : topic_heading(topic),
	                numbers->n, colour_of(topic),
	                !topic_is_routine(topic) || all->report.findings.n <= FEW_ROUTINE_ROWS);
	findings_add_topic_note(&all->cell, &all->report, topic);
	if (all->cell.n)
		html_element(all->out, "p class=\"soft\"", buf_str(&all->cell));
	all->cell.n = 0;
	TopicColumns has = columns_of(all, topic);
	html_begin_table(all->out);
	add_headings(all, has);
	for (size_t i = 0; i < rows_in_table(numbers->n); i++) {
		html_next_row(all->out, i);
		add_row(all, numbers->at[i], has);
	}
	html_end_table(all->out, numbers->n);
	html_end_fold(all->out);
}

static void changes_chart(Buf *out, const void *pairs, const ChartStyle *style)
{
	draw_changes(out, pairs, style);
}

static void scatter_chart(Buf *out, const void *pairs, const ChartStyle *style)
{
	draw_scatter(out, pairs, style);
}

static void scurve_chart(Buf *out, const void *pairs, const ChartStyle *style)
{
	draw_scurve(out, pairs, style);
}

static void add_charts(ComparisonSection *all)
{
	const Pairs *pairs = &all->pairs;
	if (!pairs->with_ratio)
		return;
	html_chart(all->out, pairs_are_changes(pairs) ? changes_chart : scatter_chart, pairs,
	           all->settings);
	if (pairs_are_changes(pairs) ? pairs->with_ratio > MOST_CHANGE_ROWS : pairs->with_ratio > 1)
		html_chart(all->out, scurve_chart, pairs, all->settings);
}

static void set_headline(PageSection *section, ComparisonSection *all)
{
	const Findings *report = &all->report;
	size_t n = report->findings.n, without_ratio = n - all->pairs.with_ratio;
	section->report.answer = findings_answer(report);
	if (section->report.answer)
		section->report.tone = gate_passes(&report->gate) ? TONE_GOOD : TONE_BAD;
	section->withholds_pass = !section->report.answer && all->pairs.judged;
	if (section->withholds_pass)
		section->report.tone = TONE_DOUBTFUL;
	if (all->pairs.judged)
		findings_add_counts(&section->report.headline, report);
	else
		buf_printf(&section->report.headline, "%s comparison%s, not judged", count_text(n),
		           plural(n));
	if (!all->pairs.judged && without_ratio)
		buf_printf(&section->report.headline, "; %s with no ratio", count_text(without_ratio));
	Buf caution = {0};
	findings_add_caution(&caution, report);
	if (caution.n)
		PUSH(section->report.cautions, keep_text(&caution));
}

void add_comparisons(PageSection *section, Table *input, const PageSettings *settings)
{
	ComparisonSection all = {.out = &section->body, .settings = settings};
	for (size_t i = 0; i < input->rows; i++) {
		const Record *record = table_record(input, i);
		findings_add(&all.report, record);
		pairs_add(&all.pairs, record);
	}
	findings_finish(&all.report);
	set_headline(section, &all);
	findings_add_context(&all.cell, &all.report);
	findings_add_shared_metric(&all.cell, &all.report);
	findings_add_shared_limit(&all.cell, &all.report);
	if (all.cell.n)
		html_element(all.out, "p class=\"soft\"",
		             str(keepf("In every row: %s.", buf_str(&all.cell).p)));
	all.cell.n = 0;
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		if (topic_fails(topic))
			add_topic(&all, topic);
	add_charts(&all);
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		if (!topic_fails(topic))
			add_topic(&all, topic);
	if (input->rows <= MOST_RECORDS_IN_FULL) {
		html_begin_fold(all.out, "Records in full", input->rows, "raw", false);
		add_records(all.out, input, settings);
		html_end_fold(all.out);
	}
	findings_release(&all.report);
	pairs_release(&all.pairs);
	buf_release(&all.cell);
}
