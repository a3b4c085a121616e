/* Any report on a terminal. Groups that share their columns stand under one row of titles. */
#include "layout.h"

#include "base/arithmetic.h"
#include "base/utf8.h"
#include "io/output.h"
#include "report/figure.h"

enum { ROUTINE_ROWS = 10, NOTE_INDENT = 2 };
/* A row's values, change and gauge take about NUMBERS_WIDTH columns. */
enum { NUMBERS_WIDTH = 50, LEAST_SHARED_START = 8 };

/* Groups that share their columns. Each row is made twice: to be measured, and to be written. */
typedef struct {
	const ReportColumn *of; /* for each of `columns` */
	const ReportGroup *first, *end;
	bool all, is_stacked;
	Str shared_start; /* of all names, which is said once */
	TextColumns columns;
	ReportCell cell;
	Buf line;
	Arena row_text;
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
	if (run->first->is_listing || run->of->kind != COLUMN_NAME)
		return STR("");
	Str shared = {0};
	size_t longest = 0, count = 0;
	for (const ReportGroup *group = run->first; group < run->end; group++) {
		for (size_t row = 0; row < rows_shown(run, group); row++, count++) {
			group_cell(group, row, run->of, &run->cell);
			Str name = buf_str(&run->cell.text);
			shared = shared_start(shared.p ? shared : str(keep(name)), name, "/_.:= ");
			longest = size_max(longest, name.n);
			if (shared.n < LEAST_SHARED_START)
				return STR("");
		}
	}
	return count > 1 && longest + NUMBERS_WIDTH > screen_width() ? shared : STR("");
}

static Str visible(GroupRun *run, Str text)
{
	run->line.n = 0;
	add_visible(&run->line, text);
	return buf_str(&run->line);
}

static void make_row(GroupRun *run, const ReportGroup *group, size_t row)
{
	ReportCell *cell = &run->cell;
	arena_clear(&run->row_text);
	for (size_t i = 0; i < run->columns.n; i++) {
		ColumnKind kind = run->of[i].kind;
		group_cell(group, row, &run->of[i], cell);
		draw_picture(cell);
		if (column_is_numeric(&run->of[i]) || kind == COLUMN_REMARK)
			spell_units(&cell->text);
		Str text = str_skip(buf_str(&cell->text), i ? 0 : run->shared_start.n);
		if (kind == COLUMN_COMMIT && !group->is_listing)
			text = commit_abbreviated(text);
		run->columns.at[i].text = arena_copy(&run->row_text, visible(run, text));
		run->columns.at[i].ink = ink_of(cell->tone, kind == COLUMN_ANSWER ? INK_BOLD : INK_PLAIN);
	}
}

static void measure(GroupRun *run)
{
	Sizes labels = {0};
	for (const ReportGroup *group = run->first; group < run->end; group++) {
		for (size_t row = 0; row < rows_shown(run, group); row++) {
			make_row(run, group, row);
			PUSH(labels, 0);
			for (TextColumn *column = run->columns.at; column < END(run->columns); column++) {
				size_t width = column->kind == COLUMN_REMARK ? 0 : utf8_width(column->text);
				column->widest = size_max(column->widest, width);
				if (column->kind == COLUMN_LABEL)
					LAST(labels) = size_max(LAST(labels), width);
			}
		}
	}
	run->is_stacked = fit_columns(run->columns, labels);
	free(labels.at);
}

static void add_fitted(Buf *out, const TextColumn *column, Str text, bool is_title)
{
	size_t width = utf8_width(text);
	const char *ellipsis = "";
	if (width > column->width) {
		ellipsis = glyph("…", "~");
		text = start_within(text, column->width - 1);
		width = utf8_width(text) + 1;
	}
	size_t before = column->kind == COLUMN_NUMBER ? column->width - width : 0;
	if (is_title && column->kind == COLUMN_PICTURE)
		before = (column->width - width) / 2;
	buf_repeat(out, ' ', before);
	add_inked(out, text, column->ink);
	buf_puts(out, ellipsis);
	buf_repeat(out, ' ', column->width - width - before + COLUMN_GAP);
}

static void write_row(GroupRun *run, bool is_titles)
{
	Buf *line = &run->line;
	bool labels_above = run->is_stacked;
	line->n = 0;
	for (const TextColumn *column = run->columns.at; column < END(run->columns); column++) {
		if (column->kind != COLUMN_LABEL || !column->text.n)
			continue;
		labels_above |= !is_titles && utf8_width(column->text) > column->width;
		buf_separate(line, "  ");
		buf_add(line, column->text);
	}
	if (labels_above)
		write_wrapped(buf_str(line), 0, is_titles ? INK_FAINT : INK_PLAIN);
	line->n = 0;
	buf_repeat(line, ' ', run->is_stacked ? STACKED_INDENT : 0);
	for (const TextColumn *column = run->columns.at; column < END(run->columns); column++) {
		bool is_above = labels_above && column->kind == COLUMN_LABEL;
		if (column->width)
			add_fitted(line, column, is_above ? STR("") : column->text, is_titles);
	}
	while (line->n && line->p[line->n - 1] == ' ')
		line->n--;
	buf_separate(line, "\n");
	buf_add(output(), buf_str(line));
	output_commit();
}

static void write_remarks(const GroupRun *run)
{
	for (const TextColumn *column = run->columns.at; column < END(run->columns); column++)
		if (column->kind == COLUMN_REMARK)
			write_wrapped(column->text, NOTE_INDENT, column->ink);
}

static void write_group(GroupRun *run, const ReportGroup *group)
{
	const char *heading = group->heading;
	if (group->note)
		heading = heading ? keepf("%s. %s", heading, group->note) : group->note;
	if (heading && group > run->first)
		write_blank_line();
	write_wrapped(str(heading), 0, ink_of(group->tone, INK_BOLD));
	size_t shown = rows_shown(run, group);
	for (size_t row = 0; row < shown; row++) {
		make_row(run, group, row);
		write_row(run, false);
		write_remarks(run);
	}
	if (shown < group->count)
		write_wrapped(str(keepf("and %zu more, which --all shows", group->count - shown)),
		              NOTE_INDENT, INK_FAINT);
}

static void write_table(GroupRun *run)
{
	for (TextColumn *column = run->columns.at; column < END(run->columns); column++) {
		column->text = column->widest ? column->title : STR("");
		column->ink = INK_FAINT;
	}
	write_row(run, true);
	for (const ReportGroup *group = run->first; group < run->end; group++)
		write_group(run, group);
}

static void title_cell(ReportCell *cell, CellPlace at)
{
	buf_add(&cell->text, ((const TextColumn *)at.source)[at.row].title);
}

static void text_cell(ReportCell *cell, CellPlace at)
{
	buf_add(&cell->text, ((const TextColumn *)at.source)[at.row].text);
}

static void write_run(GroupRun *run);

/* A lone row that is too wide, with a line for each of its cells. */
static void write_downward(const GroupRun *lone)
{
	static const ReportColumn columns[] = {{"field", COLUMN_LABEL, NEED_UTMOST, title_cell, 0},
	                                       {"value", COLUMN_LABEL, NEED_UTMOST, text_cell, 0}};
	Sizes filled = {0};
	for (size_t i = 0; i < lone->columns.n; i++)
		if (lone->columns.at[i].widest)
			PUSH(filled, i);
	ReportGroup group = {.source = lone->columns.at,
	                     .count = filled.n,
	                     .rows = filled.at,
	                     .end_column = COUNT(columns)};
	write_run(&(GroupRun){.of = columns, .first = &group, .end = &group + 1});
	write_remarks(lone);
	free(filled.at);
}

static const char *columns_left_out(const GroupRun *run)
{
	Buf list = {0};
	for (const TextColumn *column = run->columns.at; column < END(run->columns); column++) {
		if (column->widest && !column->width && column->kind != COLUMN_LABEL) {
			buf_puts(&list, list.n ? ", " : "No room for: ");
			buf_add(&list, column->title);
		}
	}
	return buf_keep(&list);
}

static ColumnKind kind_on_screen(const ReportColumn *column, const ReportGroup *group)
{
	if (column->kind == COLUMN_COMMIT)
		return group->is_listing ? COLUMN_TEXT : COLUMN_LABEL;
	if (column->kind == COLUMN_NAME)
		return COLUMN_LABEL;
	return column->kind == COLUMN_ANSWER ? COLUMN_NUMBER : column->kind;
}

static void write_run(GroupRun *run)
{
	const ReportGroup *first = run->first;
	for (size_t i = 0; i < first->end_column - first->first_column; i++)
		PUSH(run->columns, (TextColumn){.title = str(keep(visible(run, str(run->of[i].title)))),
		                                .kind = kind_on_screen(&run->of[i], first),
		                                .need = run->of[i].need});
	run->shared_start = shared_start_of(run);
	if (run->shared_start.n)
		write_wrapped(str(keepf("Names after %.*s", STR_ARG(run->shared_start))), 0, INK_FAINT);
	measure(run);
	const char *left_out = first->is_listing ? columns_left_out(run) : "";
	if (*left_out && first->count == 1) {
		write_downward(run);
	} else {
		write_table(run);
		if (*left_out)
			write_blank_line();
		write_wrapped(str(left_out), 0, INK_FAINT);
	}
	free(run->columns.at);
	buf_release(&run->cell.text);
	buf_release(&run->line);
	arena_release(&run->row_text);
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
	if (report->snippet.n) {
		write_blank_line();
		write_sentence(keepf("%s:", report->snippet_title), INK_FAINT);
	}
	for (size_t i = 0; i < report->snippet.n; i++) {
		add_visible(output(), str(report->snippet.at[i]));
		buf_char(output(), '\n');
	}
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
		write_run(&(GroupRun){.of = &report->columns.at[groups[first].first_column],
		                      .first = &groups[first],
		                      .end = &groups[end],
		                      .all = all});
		needs_gap = true;
	}
	write_ending(report);
}
