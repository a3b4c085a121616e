/* The table of comparisons: its columns, and a group for each topic. */
#include <float.h>
#include <math.h>

#include "base/number.h"
#include "report/builders.h"
#include "report/figure.h"
#include "units/display.h"

static const Findings *findings_at(CellPlace at)
{
	return at.source;
}

static const Finding *finding_at(CellPlace at)
{
	return &findings_at(at)->rows.at[at.row];
}

static Str metric_at(CellPlace at)
{
	return label_value(findings_at(at)->metrics, at.row);
}

/* A row that fails the gate must not show the same value twice. */
static int digits_that_differ(const Finding *finding, Str metric, int digits)
{
	const double surely_apart_pct = 1; /* in the usual digits */
	const double *values = finding->values;
	if (!topic_meaning(finding->topic)->fails ||
	    !(fabs(values[BASELINE] - values[CANDIDATE]) > 0) ||
	    (digits >= USUAL_DIGITS && fabs(finding->change_pct) > surely_apart_pct))
		return digits;
	Buf before = {0}, after = {0};
	for (; digits < DBL_DIG; digits++) {
		before.n = after.n = 0;
		add_figure(&before, metric, values[BASELINE], digits);
		add_figure(&after, metric, values[CANDIDATE], digits);
		if (!str_eq(buf_str(&before), buf_str(&after)))
			break;
	}
	buf_release(&before);
	buf_release(&after);
	return digits;
}

/* Counts keep every digit if all of their metric's are whole, so that it has one notation. */
static void value_cell(ReportCell *cell, CellPlace at)
{
	const Findings *all = findings_at(at);
	const Finding *finding = finding_at(at);
	Str metric = metric_at(at), candidate = str(finding->as_read),
	    baseline = str_cut(&candidate, ' ');
	double value = finding->values[at.which];
	if (finding->is_relative || isnan(value))
		return;
	bool is_count = !all->has_fraction.at[label_number(all->metrics, at.row)] &&
	                !*display_unit(metric, 1).label;
	cell->value = value;
	if (finding->as_read && (is_count || !all->digits))
		buf_add(&cell->text, at.which == BASELINE ? baseline : candidate);
	else if (is_count)
		number_format(&cell->text, value);
	else
		add_figure(&cell->text, metric, value, digits_that_differ(finding, metric, all->digits));
}

static void ratio_cell(ReportCell *cell, CellPlace at)
{
	cell->value = finding_ratio(finding_at(at));
	add_ratio(&cell->text, cell->value);
}

static void change_cell(ReportCell *cell, CellPlace at)
{
	cell->value = finding_at(at)->change_pct;
	cell->tone = topic_tone(finding_at(at)->topic);
	add_change(&cell->text, cell->value, findings_at(at)->digits);
	const double *values = finding_at(at)->values;
	if (!cell->text.n && values[BASELINE] == 0 && fabs(values[CANDIDATE]) > 0)
		buf_puts(&cell->text, "from 0");
}

static void delta_cell(ReportCell *cell, CellPlace at)
{
	const double *values = finding_at(at)->values;
	cell->value = values[CANDIDATE] - values[BASELINE];
	cell->tone = topic_tone(finding_at(at)->topic);
	buf_puts(&cell->text, cell->value < 0 ? "-" : "+");
	add_figure(&cell->text, metric_at(at), fabs(cell->value), GLANCE_DIGITS);
}

static void gauge_cell(ReportCell *cell, CellPlace at)
{
	cell->picture = isnan(finding_at(at)->change_pct) ? PICTURE_NONE : PICTURE_GAUGE;
	cell->gauge = finding_gauge(at.source, finding_at(at));
	cell->tone = topic_tone(finding_at(at)->topic);
}

/* "5%", "2 ms" or "5% and 2 ms". */
static void limit_cell(ReportCell *cell, CellPlace at)
{
	const Finding *finding = finding_at(at);
	cell->value = finding_gauge(at.source, finding).limit;
	if (isfinite(finding->limit_pct)) {
		number_format(&cell->text, finding->limit_pct);
		buf_puts(&cell->text, isfinite(finding->limit_absolute) ? "% and " : "%");
	}
	if (isfinite(finding->limit_absolute))
		add_figure(&cell->text, metric_at(at), finding->limit_absolute, USUAL_DIGITS);
}

static void interval_cell(ReportCell *cell, CellPlace at)
{
	cell->value = finding_at(at)->low_pct;
	add_change(&cell->text, cell->value, USUAL_DIGITS);
	buf_separate(&cell->text, " to ");
	add_change(&cell->text, finding_at(at)->high_pct, USUAL_DIGITS);
}

static bool could_hide_worse(const Findings *all, const Finding *finding)
{
	return finding->topic == TOPIC_NO_CHANGE_SHOWN && finding_gauge(all, finding).high > 0;
}

static void hidden_cell(ReportCell *cell, CellPlace at)
{
	cell->value = could_hide_worse(at.source, finding_at(at)) ? finding_at(at)->hidden_pct : NAN;
	add_change(&cell->text, cell->value, findings_at(at)->digits);
}

static void p_cell(ReportCell *cell, CellPlace at)
{
	cell->value = finding_at(at)->p;
	if (isfinite(cell->value) && findings_at(at)->digits)
		buf_printf(&cell->text, "%.*g", GLANCE_DIGITS, cell->value);
	else if (isfinite(cell->value))
		number_format(&cell->text, cell->value);
}

static void remark_cell(ReportCell *cell, CellPlace at)
{
	cell->tone = topic_tone(finding_at(at)->topic);
	buf_puts(&cell->text, finding_at(at)->remark + finding_at(at)->aside);
}

static void add_columns(Report *report, const Findings *all)
{
	bool knows_directions = true, is_ratios = all->is_correlation;
	for (size_t i = 0; i < all->rows.n; i++)
		knows_directions &= all->rows.at[i].better != BETTER_UNKNOWN;
	/* A step has a commit or a date to show as well, and must still fit on one line. */
	Need before = all->has_steps || all->has_parts ? NEED_MIDDLE : NEED_UTMOST;
	Need after = all->has_steps || all->has_parts ? NEED_HIGH : NEED_UTMOST;
	Need gauge = all->has_intervals && !all->has_steps && !all->has_parts ? NEED_UTMOST : NEED_LOW;
	const ReportColumn columns[] = {
	    {"Ratio", COLUMN_ANSWER, NEED_UTMOST, is_ratios ? ratio_cell : NULL, 0},
	    {"Change", COLUMN_NUMBER, NEED_UTMOST, all->has_parts ? delta_cell : NULL, 0},
	    {all->has_parts ? "Of the whole" : "Change", is_ratios ? COLUMN_NUMBER : COLUMN_ANSWER,
	     is_ratios ? NEED_HIGH : NEED_UTMOST, change_cell, 0},
	    {knows_directions ? "better 0 worse" : "0", COLUMN_PICTURE, gauge,
	     is_ratios ? NULL : gauge_cell, 0},
	    {capitalised(all->sides[BASELINE]), COLUMN_NUMBER, before, value_cell, BASELINE},
	    {capitalised(all->sides[CANDIDATE]), COLUMN_NUMBER, after, value_cell, CANDIDATE},
	    {"Limit", COLUMN_NUMBER, NEED_HIGH, all->limits_differ ? limit_cell : NULL, 0},
	    {"95% interval", COLUMN_NUMBER, NEED_MIDDLE, interval_cell, 0},
	    {"Could hide", COLUMN_NUMBER, NEED_SLIGHT, hidden_cell, 0},
	    {all->has_corrected_p ? "Corrected p" : "p", COLUMN_NUMBER, NEED_LOW, p_cell, 0},
	    {"Remark", COLUMN_REMARK, NEED_UTMOST, remark_cell, 0},
	};
	for (size_t i = 0; i < COUNT(columns); i++)
		if (columns[i].fill)
			report_add_column(report, columns[i]);
}

/* "new against old, package example/p, metric cycles, limit 5%". */
static void add_context(Report *report, const Findings *all, LabelSet shared)
{
	Buf *out = &report->context;
	LabelSet arm = labels_of(&all->names, WORDS("arm")) & shared;
	LabelSet against = labels_of(&all->names, WORDS("baseline_arm")) & shared;
	const char *baseline = row_name(&all->names, 0, against);
	if (*baseline) {
		buf_puts(out, row_name(&all->names, 0, arm));
		buf_separate(out, " ");
		buf_puts(out, baseline);
		shared &= ~(arm | against);
	}
	const char *rest = row_names_shared_of(&all->names, shared);
	if (*rest)
		buf_separate(out, ", ");
	buf_puts(out, rest);
	ReportCell limit = {0};
	limit_cell(&limit, (CellPlace){.source = all});
	if (limit.text.n && !all->limits_differ) {
		buf_separate(out, ", ");
		buf_printf(out, "limit %s", buf_str(&limit.text).p);
	}
	buf_release(&limit.text);
}

static const char *note_on_hidden(const Findings *all, const Finding *worst)
{
	if (isnan(worst->hidden_pct))
		return "The samples do not bound the change that could be hidden.";
	if (!could_hide_worse(all, worst))
		return "Only a change for the better could be hidden.";
	Buf note = {0};
	buf_puts(&note, "A change for the worse of up to ");
	number_format_rounded(&note, fabs(worst->hidden_pct), GLANCE_DIGITS);
	buf_puts(&note, "% could be hidden.");
	return buf_keep(&note);
}

static void add_topic(Report *report, const Findings *all, Topic topic, const size_t *rows)
{
	ReportGroup group = {.heading = topic_meaning(topic)->heading,
	                     .counted_as = topic_counted_as(topic, all->counts[topic]),
	                     .tone = topic_tone(topic),
	                     .source = all,
	                     .count = all->counts[topic],
	                     .rows = rows,
	                     .names = &all->names};
	if (topic_meaning(topic)->fails)
		group.prominence = GROUP_URGENT;
	if ((topic >= TOPIC_NO_CHANGE_SHOWN && topic <= TOPIC_NOT_COMPARED) ||
	    (topic == TOPIC_OTHER_PARTS && all->has_intervals) ||
	    (topic == TOPIC_EXCUSED && all->with_suite == group.count))
		group.prominence = GROUP_ROUTINE;
	if (topic == TOPIC_UNJUDGED && !all->gate.judged)
		group.heading = NULL;
	if (topic == TOPIC_NO_CHANGE_SHOWN && group.count)
		group.note = note_on_hidden(all, &all->rows.at[rows[0]]);
	report_add_group(report, group);
}

static void name_cell(ReportCell *cell, CellPlace at)
{
	add_row_name(&cell->text, at.names, at.row, (LabelSet)at.which);
}

/* To leave room for a step's commit or date, its series is named in one column, by no more than it
 * takes. Returns the labels that all rows share. */
static LabelSet add_step_name_columns(Report *report, const RowNames *names)
{
	LabelSet place = labels_of(names, WORDS("commit", "date", "metric"));
	LabelSet named =
	    (needed_labels(names, NULL, names->rows) & ~place) | labels_of(names, WORDS("name"));
	LabelSet spare = varying_labels(names) & ~(named | place);
	report_add_column(report, (ReportColumn){"Name", COLUMN_NAME, NEED_UTMOST, name_cell, named});
	LabelSet shared = report_add_name_columns(report, names, named | spare, "metric");
	report_add_column(report, (ReportColumn){"Also", COLUMN_TEXT, NEED_SLIGHT, name_cell, spare});
	return shared;
}

void report_comparisons(Report *report, const Findings *all)
{
	report_answer(report, all);
	add_context(report, all,
	            all->has_steps ? add_step_name_columns(report, &all->names)
	                           : report_add_name_columns(report, &all->names, 0, "metric"));
	add_columns(report, all);
	const size_t *rows = all->order.at;
	for (Topic topic = 0; topic < TOPIC_COUNT; rows += all->counts[topic++])
		add_topic(report, all, topic, rows);
	if (!report->answer && !all->is_correlation && !all->has_parts)
		report->footnote = "benchgate gives a verdict.";
}
