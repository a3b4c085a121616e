/* Comparisons, worst first, each drawn against its limit, and the verdict on the last line. */
#include <math.h>

#include "base/number.h"
#include "chart/wording.h"
#include "report/figure.h"
#include "views.h"

enum { ROUTINE_ROWS = 10, HALF_GAUGE = 8, GAUGE_WIDTH = 2 * HALF_GAUGE + 1, P_DIGITS = 2 };
/* The values, the change and the gauge take about NUMBERS_WIDTH columns. */
enum { NUMBERS_WIDTH = 50, LEAST_SHARED_START = 8 };
/* A gauge reaches this many times the limit, so that the limit can be told from zero. */
static const double least_reach = 2, most_reach = 4;
static const double most_reach_without_limit = 50; /* percent */

static Ink ink_of(Topic topic)
{
	if (topic == (Topic)VERDICT_IMPROVED)
		return INK_GOOD;
	if (topic == (Topic)VERDICT_INCONCLUSIVE || topic == TOPIC_EXCUSED)
		return INK_WARY;
	return topic_fails(topic) ? INK_BAD : INK_PLAIN;
}

/* The change, in percent, at either end of the gauges. */
static double gauge_reach(const Report *report)
{
	double limit = 0, largest = report->largest_change;
	for (size_t i = 0; i < report->findings.n; i++) {
		const Finding *finding = &report->findings.at[i];
		limit = fmax(limit, finding->judgement.limit_pct);
		largest = fmax(largest, fmax(fabs(finding->low_pct), fabs(finding->high_pct)));
	}
	if (limit > 0)
		return fmin(fmax(largest, least_reach * limit), most_reach * limit);
	return fmin(fmax(largest, 1), most_reach_without_limit);
}

/* From 0 to GAUGE_WIDTH - 1, with worse to the right. */
static size_t gauge_place(double harm, double reach)
{
	return (size_t)(HALF_GAUGE + lround(fmin(fmax(harm / reach, -1), 1) * HALF_GAUGE));
}

/* What is past the limit is never drawn on it. */
static size_t mark_place(double harm, double limit, double reach)
{
	size_t place = gauge_place(harm, reach);
	return harm > limit && place == gauge_place(limit, reach) && place + 1 < GAUGE_WIDTH ? place + 1
	                                                                                     : place;
}

static void add_gauge(Buf *out, const Finding *finding, double reach)
{
	if (!isfinite(finding->change_pct))
		return;
	const char *marks[GAUGE_WIDTH] = {0};
	double sign = finding->better == BETTER_HIGHER ? -1 : 1, limit = finding->judgement.limit_pct;
	if (!isnan(finding->low_pct) && !isnan(finding->high_pct)) {
		double low = sign * finding->low_pct, high = sign * finding->high_pct;
		size_t last = mark_place(fmax(low, high), limit, reach);
		for (size_t i = mark_place(fmin(low, high), limit, reach); i <= last; i++)
			marks[i] = glyph("─", "-");
	}
	marks[HALF_GAUGE] = marks[HALF_GAUGE] ? glyph("┼", "+") : glyph("│", "|");
	if (limit > 0) {
		marks[gauge_place(limit, reach)] = glyph("┆", ":");
		if (finding->better == BETTER_EQUAL)
			marks[gauge_place(-limit, reach)] = glyph("┆", ":");
	}
	double harm = sign * finding->change_pct;
	const char *point = glyph("●", "o");
	if (fabs(harm) > reach)
		point = harm > 0 ? glyph("▶", ">") : glyph("◀", "<");
	marks[mark_place(harm, limit, reach)] = point;
	for (size_t i = 0; i < GAUGE_WIDTH; i++)
		buf_puts(out, marks[i] ? marks[i] : " ");
}

static bool metrics_differ(const Report *report)
{
	for (size_t i = 1; i < report->findings.n; i++)
		if (!str_eq(report->findings.at[i].metric, report->findings.at[0].metric))
			return true;
	return false;
}

static bool knows_directions(const Report *report)
{
	for (size_t i = 0; i < report->findings.n; i++)
		if (!report->findings.at[i].better)
			return false;
	return true;
}

static void add_columns(Grid *grid, const Report *report)
{
	Buf title = {0};
	for (size_t i = 0; i < report->columns.n; i++) {
		title.n = 0;
		buf_add_lower(&title, str(report->columns.at[i]->title));
		grid_add_column(grid, buf_str(&title), COLUMN_LABEL, NEED_UTMOST);
	}
	buf_release(&title);
	grid_add_column(grid, STR("metric"), COLUMN_LABEL, NEED_UTMOST);
	grid_add_column(grid, STR("baseline"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(grid, STR("candidate"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(grid, STR("change"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(grid, STR("limit"), COLUMN_NUMBER, NEED_LOW);
	grid_add_column(grid, str(knows_directions(report) ? " better 0 worse" : "        0"),
	                COLUMN_PICTURE, NEED_HIGH);
	grid_add_column(grid, STR("95% interval"), COLUMN_NUMBER, NEED_MIDDLE);
	grid_add_column(grid, str(report->has_corrected_p ? "p adj" : "p"), COLUMN_NUMBER, NEED_LOW);
}

static void add_value(Grid *grid, Str metric, Str json)
{
	add_figure_as_read(&grid->cell, metric, json, USUAL_DIGITS);
	spell_units(&grid->cell);
	grid_end_cell(grid, INK_PLAIN);
}

typedef struct {
	const Report *report;
	Grid grid;
	double reach;
	bool names_metric;
	Str shared_start; /* of all names, which is said once */
} Sheet;

/* Empty unless the names are long, and start alike up to a mark such as a slash. */
static Str shared_start_of(const Report *report)
{
	const Label *names = &report->labels.at[0];
	Str shared = label_of(names, 0);
	size_t longest = 0;
	for (size_t i = 0; i < report->findings.n; i++) {
		Str name = label_of(names, i);
		size_t n = 0;
		while (n < shared.n && n + 1 < name.n && name.p[n] == shared.p[n])
			n++;
		shared.n = n;
		longest = name.n > longest ? name.n : longest;
	}
	while (shared.n && !strchr("/_.:= ", shared.p[shared.n - 1]))
		shared.n--;
	bool helps = shared.n >= LEAST_SHARED_START && longest + NUMBERS_WIDTH > screen_width();
	return helps ? shared : STR("");
}

static void add_row(Sheet *sheet, size_t number)
{
	Grid *grid = &sheet->grid;
	const Finding *finding = &sheet->report->findings.at[number];
	Ink ink = ink_of(finding->topic);
	for (size_t i = 0; i < sheet->report->columns.n; i++) {
		Str label = label_of(sheet->report->columns.at[i], number);
		if (strcmp(sheet->report->columns.at[i]->field, "commit") == 0)
			label = commit_abbreviated(label);
		grid_add_text(grid, str_skip(label, i ? 0 : sheet->shared_start.n), INK_PLAIN);
	}
	grid_add_text(grid, sheet->names_metric ? finding->metric : STR(""), INK_PLAIN);
	add_value(grid, finding->metric, finding->baseline_json);
	add_value(grid, finding->metric, finding->candidate_json);
	if (isfinite(finding->change_pct))
		number_format_change(&grid->cell, finding->change_pct);
	grid_end_cell(grid, ink);
	if (isfinite(finding->judgement.limit_pct))
		buf_printf(&grid->cell, "%g%%", finding->judgement.limit_pct);
	grid_end_cell(grid, INK_FAINT);
	add_gauge(&grid->cell, finding, sheet->reach);
	grid_end_cell(grid, ink);
	finding_add_interval(&grid->cell, finding);
	grid_end_cell(grid, INK_PLAIN);
	add_p_value(&grid->cell, finding->p, P_DIGITS);
	grid_end_cell(grid, INK_PLAIN);
	if (!finding->is_plain && finding->remark.n) {
		buf_add(&grid->cell, finding->remark);
		grid_end_note(grid, ink);
	}
}

static void add_topic(Sheet *sheet, Topic topic, bool all)
{
	Grid *grid = &sheet->grid;
	const Sizes *rows = &sheet->report->topics[topic];
	if (topic != TOPIC_UNJUDGED || rows->n < sheet->report->findings.n) {
		buf_puts(&grid->cell, topic_heading(topic));
		buf_puts(&grid->cell, topic == TOPIC_NO_CHANGE_SHOWN ? ". " : "");
		report_add_topic_note(&grid->cell, sheet->report, topic);
		grid_end_heading(grid, ink_of(topic) == INK_PLAIN ? INK_BOLD : ink_of(topic));
	}
	size_t shown =
	    !all && topic_is_routine(topic) && rows->n > ROUTINE_ROWS ? ROUTINE_ROWS : rows->n;
	for (size_t i = 0; i < shown; i++)
		add_row(sheet, rows->at[i]);
	if (shown < rows->n) {
		buf_printf(&grid->cell, "and %zu more, which --all shows", rows->n - shown);
		grid_end_note(grid, INK_FAINT);
	}
}

static void write_context(const Sheet *sheet, Buf *line)
{
	report_add_context(line, sheet->report);
	Str metric = sheet->report->findings.at[0].metric;
	if (!sheet->names_metric && metric.n) {
		buf_separate(line, ", ");
		buf_printf(line, "metric %.*s", STR_ARG(metric));
	}
	if (sheet->shared_start.n) {
		buf_separate(line, ", ");
		buf_printf(line, "names after %.*s", STR_ARG(sheet->shared_start));
	}
	write_wrapped(buf_str(line), 0, INK_BOLD);
	if (line->n)
		write_blank_line();
	line->n = 0;
}

static void write_verdict(const Report *report, Buf *line)
{
	write_blank_line();
	report_add_caution(line, report);
	write_wrapped(buf_str(line), 0, INK_WARY);
	line->n = 0;
	const char *answer = report_answer(report);
	if (answer)
		buf_printf(line, "%s: ", answer);
	size_t start = line->n;
	report_add_counts(line, report);
	if (line->n > screen_width()) {
		line->n = start;
		report_add_brief_counts(line, report);
	}
	if (answer)
		write_wrapped(buf_str(line), 0, gate_passes(&report->gate) ? INK_GOOD : INK_BAD);
	else
		write_wrapped(str(keepf("%s; benchgate gives a verdict", buf_str(line).p)), 0, INK_FAINT);
}

void show_comparisons(const Report *report, bool all)
{
	Sheet sheet = {.report = report,
	               .shared_start = shared_start_of(report),
	               .reach = gauge_reach(report),
	               .names_metric = metrics_differ(report) || !report->columns.n};
	add_columns(&sheet.grid, report);
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		if (report->topics[topic].n)
			add_topic(&sheet, topic, all);
	Buf line = {0};
	write_context(&sheet, &line);
	grid_write(&sheet.grid);
	write_verdict(report, &line);
	buf_release(&line);
	grid_release(&sheet.grid);
}
