/* Comparisons, worst first, each drawn against its limit, and the verdict on the last line. */
#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "gauge.h"
#include "report/figure.h"
#include "views.h"

enum { ROUTINE_ROWS = 10, P_DIGITS = 2 };
/* The values, the change and the gauge take about NUMBERS_WIDTH columns. */
enum { NUMBERS_WIDTH = 50, LEAST_SHARED_START = 8 };

static TextInk ink_of(Topic topic)
{
	if (topic == (Topic)VERDICT_IMPROVED)
		return INK_GOOD;
	if (topic == (Topic)VERDICT_INCONCLUSIVE || topic == TOPIC_EXCUSED)
		return INK_WARY;
	return topic_fails(topic) ? INK_BAD : INK_PLAIN;
}

static bool knows_directions(const Findings *report)
{
	for (size_t i = 0; i < report->findings.n; i++)
		if (!report->findings.at[i].better)
			return false;
	return true;
}

/* Returns the number of the limit's column. */
static size_t add_columns(TextGrid *grid, const Findings *report)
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
	size_t limit_column = grid->columns.n;
	grid_add_column(grid, STR("limit"), COLUMN_NUMBER,
	                report->limits_differ ? NEED_HIGH : NEED_LOW);
	grid_add_column(grid, str(knows_directions(report) ? " better 0 worse" : "        0"),
	                COLUMN_PICTURE, report->has_intervals ? NEED_UTMOST : NEED_HIGH);
	grid_add_column(grid, STR("95% interval"), COLUMN_NUMBER, NEED_MIDDLE);
	grid_add_column(grid, str(report->has_corrected_p ? "p adj" : "p"), COLUMN_NUMBER, NEED_LOW);
	return limit_column;
}

typedef struct {
	const Findings *report;
	TextGrid grid;
	double farthest;
	size_t limit_column;
	Str shared_start; /* of all names, which is said once */
} ComparisonSheet;

/* Empty unless the names are long, and start alike up to a mark such as a slash. */
static Str shared_start_of(const Findings *report)
{
	const OldLabel *names = &report->labels.at[0];
	Str shared = old_label_of(names, 0);
	size_t longest = 0;
	for (size_t i = 0; i < report->findings.n; i++) {
		Str name = old_label_of(names, i);
		size_t n = 0;
		while (n < shared.n && n + 1 < name.n && name.p[n] == shared.p[n])
			n++;
		shared.n = n;
		longest = size_max(longest, name.n);
	}
	while (shared.n && !strchr("/_.:= ", shared.p[shared.n - 1]))
		shared.n--;
	bool helps = shared.n >= LEAST_SHARED_START && longest + NUMBERS_WIDTH > screen_width();
	return helps ? shared : STR("");
}

static void add_row(ComparisonSheet *sheet, size_t number)
{
	TextGrid *grid = &sheet->grid;
	const Finding *finding = &sheet->report->findings.at[number];
	TextInk ink = ink_of(finding->topic);
	for (size_t i = 0; i < sheet->report->columns.n; i++) {
		Str label = old_label_of(sheet->report->columns.at[i], number);
		if (strcmp(sheet->report->columns.at[i]->field, "commit") == 0)
			label = commit_abbreviated(label);
		grid_add_text(grid, str_skip(label, i ? 0 : sheet->shared_start.n), INK_PLAIN);
	}
	grid_add_text(grid, sheet->report->has_metric_column ? finding->metric : STR(""), INK_PLAIN);
	for (Side side = BASELINE; side < SIDES; side++) {
		findings_add_value(&grid->cell, sheet->report, finding, side, USUAL_DIGITS);
		grid_end_figure(grid, INK_PLAIN);
	}
	if (isfinite(finding->change_pct))
		number_format_change(&grid->cell, finding->change_pct);
	grid_end_cell(grid, ink);
	finding_add_limit(&grid->cell, finding);
	grid_end_figure(grid, INK_FAINT);
	add_gauge(&grid->cell, finding, sheet->farthest);
	grid_end_cell(grid, ink);
	finding_add_interval(&grid->cell, finding);
	grid_end_cell(grid, INK_PLAIN);
	add_p_value(&grid->cell, finding->p, P_DIGITS);
	grid_end_cell(grid, INK_PLAIN);
	if (finding->needs_aside && finding->aside.n) {
		buf_add(&grid->cell, finding->aside);
		grid_end_note(grid, ink);
	}
}

static void add_topic(ComparisonSheet *sheet, Topic topic, bool all)
{
	TextGrid *grid = &sheet->grid;
	const Sizes *rows = &sheet->report->topics[topic];
	if (topic != TOPIC_UNJUDGED || rows->n < sheet->report->findings.n) {
		buf_puts(&grid->cell, topic_heading(topic));
		buf_puts(&grid->cell, topic == TOPIC_NO_CHANGE_SHOWN ? ". " : "");
		findings_add_topic_note(&grid->cell, sheet->report, topic);
		grid_end_heading(grid, ink_of(topic) == INK_PLAIN ? INK_BOLD : ink_of(topic));
	}
	size_t shown = !all && topic_is_routine(topic) ? size_min(rows->n, ROUTINE_ROWS) : rows->n;
	for (size_t i = 0; i < shown; i++)
		add_row(sheet, rows->at[i]);
	if (shown < rows->n) {
		buf_printf(&grid->cell, "and %zu more, which --all shows", rows->n - shown);
		grid_end_note(grid, INK_FAINT);
	}
}

static void write_context(const ComparisonSheet *sheet, Buf *line)
{
	findings_add_context(line, sheet->report);
	findings_add_shared_metric(line, sheet->report);
	if (!sheet->grid.columns.at[sheet->limit_column].width)
		findings_add_shared_limit(line, sheet->report);
	if (sheet->shared_start.n) {
		buf_separate(line, ", ");
		buf_printf(line, "names after %.*s", STR_ARG(sheet->shared_start));
	}
	write_title(buf_str(line));
	line->n = 0;
}

static void write_verdict(const Findings *report, Buf *line)
{
	write_blank_line();
	findings_add_caution(line, report);
	write_wrapped(buf_str(line), 0, INK_WARY);
	line->n = 0;
	const char *answer = findings_answer(report);
	if (answer)
		buf_printf(line, "%s: ", answer);
	size_t start = line->n;
	findings_add_counts(line, report);
	if (line->n > screen_width()) {
		line->n = start;
		findings_add_brief_counts(line, report);
	}
	if (answer)
		write_wrapped(buf_str(line), 0, gate_passes(&report->gate) ? INK_GOOD : INK_BAD);
	else
		write_wrapped(str(keepf("%s; benchgate gives a verdict", buf_str(line).p)), 0, INK_FAINT);
}

void show_comparisons(const Findings *report, bool all)
{
	ComparisonSheet sheet = {.report = report,
	                         .shared_start = shared_start_of(report),
	                         .farthest = farthest_change(report)};
	sheet.limit_column = add_columns(&sheet.grid, report);
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
		if (report->topics[topic].n)
			add_topic(&sheet, topic, all);
	Buf line = {0};
	grid_fit(&sheet.grid);
	write_context(&sheet, &line);
	grid_write(&sheet.grid);
	write_verdict(report, &line);
	buf_release(&line);
	grid_release(&sheet.grid);
}
