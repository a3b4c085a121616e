/* Any report on a terminal. Groups that share their columns stand under one row of titles. */
#include "base/arithmetic.h"
#include "pictures.h"
#include "report/figure.h"
#include "views.h"

enum { ROUTINE_ROWS = 10 };
/* A row's values, change and gauge take about NUMBERS_WIDTH columns. */
enum { NUMBERS_WIDTH = 50, LEAST_SHARED_START = 8 };

/* The groups that share one grid. */
typedef struct {
	const Report *report;
	const ReportGroup *first, *end;
	bool all;
	Str shared_start; /* of all names, which is said once */
	TextGrid grid;
	ReportCell cell;
} GroupRun;

static TextInk ink_of(Tone tone, TextInk plain)
{
	static const TextInk inks[] = {INK_BAD, INK_WARY, INK_GOOD};
	return tone == TONE_PLAIN ? plain : inks[tone - TONE_BAD];
}

static void write_sentence(const char *text, TextInk ink)
{
	Buf line = {0};
	buf_puts(&line, text);
	spell_units(&line);
	write_wrapped(buf_str(&line), 0, ink);
	buf_release(&line);
}

static size_t rows_shown(const GroupRun *run, const ReportGroup *group)
{
	bool is_cut = group->prominence == GROUP_ROUTINE && !run->all;
	return is_cut ? size_min(group->count, ROUTINE_ROWS) : group->count;
}

/* Empty unless the names are long, and start alike up to a mark such as a slash. */
static Str shared_start_of(GroupRun *run)
{
	const ReportColumn *names = &run->report->columns.at[run->first->first_column];
	if (run->first->is_listing || names->kind != COLUMN_NAME)
		return STR("");
	Str shared = {0};
	size_t longest = 0, count = 0;
	for (const ReportGroup *group = run->first; group < run->end; group++) {
		for (size_t row = 0; row < rows_shown(run, group); row++, count++) {
			group_cell(group, row, names, &run->cell);
			Str name = buf_str(&run->cell.text);
			shared = shared_start(shared.p ? shared : str(keep(name)), name, "/_.:= ");
			longest = size_max(longest, name.n);
			if (shared.n < LEAST_SHARED_START)
				return STR("");
		}
	}
	return count > 1 && longest + NUMBERS_WIDTH > screen_width() ? shared : STR("");
}

static void add_row(GroupRun *run, const ReportGroup *group, size_t row)
{
	TextGrid *grid = &run->grid;
	ReportCell *cell = &run->cell;
	const ReportColumn *columns = run->report->columns.at;
	for (size_t i = group->first_column; i < group->end_column; i++) {
		ColumnKind kind = columns[i].kind;
		if (kind == COLUMN_REMARK)
			continue;
		group_cell(group, row, &columns[i], cell);
		draw_picture(cell);
		if (column_is_numeric(&columns[i]))
			spell_units(&cell->text);
		Str text = buf_str(&cell->text);
		if (kind == COLUMN_COMMIT && !group->is_listing)
			text = commit_abbreviated(text);
		grid_add_text(grid, str_skip(text, i == group->first_column ? run->shared_start.n : 0),
		              ink_of(cell->tone, kind == COLUMN_ANSWER ? INK_BOLD : INK_PLAIN));
	}
	for (size_t i = group->first_column; i < group->end_column; i++) {
		if (columns[i].kind != COLUMN_REMARK)
			continue;
		group_cell(group, row, &columns[i], cell);
		spell_units(&cell->text);
		grid_add_line(grid, LINE_NOTE, buf_str(&cell->text), ink_of(cell->tone, INK_PLAIN));
	}
}

static void add_group(GroupRun *run, const ReportGroup *group)
{
	const char *heading = group->heading;
	if (group->note)
		heading = heading ? keepf("%s. %s", heading, group->note) : group->note;
	grid_add_line(&run->grid, LINE_HEADING, str(heading), ink_of(group->tone, INK_BOLD));
	size_t shown = rows_shown(run, group);
	for (size_t row = 0; row < shown; row++)
		add_row(run, group, row);
	if (shown < group->count)
		grid_add_line(&run->grid, LINE_NOTE,
		              str(keepf("and %zu more, which --all shows", group->count - shown)),
		              INK_FAINT);
}

/* A lone row that is too wide, with a line for each of its cells. */
static void write_downward(const TextGrid *row)
{
	TextGrid grid = {0};
	grid_add_column(&grid, STR("field"), COLUMN_LABEL, NEED_UTMOST);
	grid_add_column(&grid, STR("value"), COLUMN_LABEL, NEED_UTMOST);
	for (size_t i = 0; i < row->columns.n; i++) {
		if (row->cells.at[i].text.n) {
			grid_add_text(&grid, row->columns.at[i].title, INK_PLAIN);
			grid_add_text(&grid, row->cells.at[i].text, INK_PLAIN);
		}
	}
	for (size_t i = row->columns.n; i < row->cells.n; i++)
		grid_add_line(&grid, LINE_NOTE, row->cells.at[i].text, row->cells.at[i].ink);
	grid_write(&grid);
	grid_release(&grid);
}

static void write_listing(TextGrid *grid, size_t rows)
{
	Buf left_out = {0};
	grid_fit(grid);
	for (size_t i = 0; i < grid->columns.n; i++) {
		const TextColumn *column = &grid->columns.at[i];
		if (column->widest && !column->width && column->kind != COLUMN_LABEL) {
			buf_puts(&left_out, left_out.n ? ", " : "No room for: ");
			buf_add(&left_out, column->title);
		}
	}
	if (left_out.n && rows == 1) {
		write_downward(grid);
	} else {
		grid_write(grid);
		if (left_out.n)
			write_blank_line();
		write_wrapped(buf_str(&left_out), 0, INK_FAINT);
	}
	buf_release(&left_out);
}

static ColumnKind grid_kind(const ReportColumn *column, const ReportGroup *group)
{
	if (column->kind == COLUMN_COMMIT)
		return group->is_listing ? COLUMN_TEXT : COLUMN_LABEL;
	if (column->kind == COLUMN_NAME)
		return COLUMN_LABEL;
	return column->kind == COLUMN_ANSWER ? COLUMN_NUMBER : column->kind;
}

static void write_run(GroupRun *run)
{
	for (size_t i = run->first->first_column; i < run->first->end_column; i++) {
		const ReportColumn *column = &run->report->columns.at[i];
		ColumnKind kind = grid_kind(column, run->first);
		if (kind != COLUMN_REMARK)
			grid_add_column(&run->grid, str(column->title), kind, column->need);
	}
	run->shared_start = shared_start_of(run);
	if (run->shared_start.n)
		write_wrapped(str(keepf("Names after %.*s", STR_ARG(run->shared_start))), 0, INK_FAINT);
	for (const ReportGroup *group = run->first; group < run->end; group++)
		add_group(run, group);
	if (run->first->is_listing)
		write_listing(&run->grid, run->first->count);
	else
		grid_write(&run->grid);
	grid_release(&run->grid);
	buf_release(&run->cell.text);
}

/* Returns whether there was anything to write. */
static bool write_opening(const Report *report)
{
	write_sentence(keepf("%s%s%.*s", report->answer ? report->answer : "",
	                     report->answer ? ": " : "", STR_ARG(report->headline)),
	               ink_of(report->tone, INK_BOLD));
	for (size_t i = 0; i < report->details.n; i++)
		write_sentence(report->details.at[i], INK_PLAIN);
	write_sentence(keepf("%.*s", STR_ARG(report->context)), INK_FAINT);
	return report->headline.n || report->context.n;
}

/* The verdict is on the last line, and so within one. */
static void write_ending(const Report *report)
{
	if (report->footnote || report->cautions.n || report->answer)
		write_blank_line();
	write_sentence(report->footnote, INK_FAINT);
	for (size_t i = 0; i < report->cautions.n; i++)
		write_sentence(keepf("Caution: %s", report->cautions.at[i]), INK_WARY);
	if (!report->answer)
		return;
	Buf line = {0};
	buf_printf(&line, "%s: ", report->answer);
	size_t start = line.n;
	report_add_counts(&line, report, false);
	if (line.n > screen_width()) {
		line.n = start;
		report_add_counts(&line, report, true);
	}
	write_wrapped(buf_str(&line), 0, ink_of(report->tone, INK_BOLD));
	buf_release(&line);
}

void write_report(const Report *report, bool all)
{
	bool needs_gap = write_opening(report);
	const ReportGroup *groups = report->groups.at;
	for (size_t first = 0, end = 0; first < report->groups.n; first = end) {
		while (end < report->groups.n && groups[end].first_column == groups[first].first_column)
			end++;
		if (needs_gap)
			write_blank_line();
		write_run(&(GroupRun){
		    .report = report, .first = &groups[first], .end = &groups[end], .all = all});
		needs_gap = true;
	}
	write_ending(report);
}
