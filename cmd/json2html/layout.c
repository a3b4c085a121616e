/* Any report as HTML: a table for each group, which the reader can fold. */
#include <math.h>

#include "html.h"
#include "report/figure.h"

enum { FEW_ROWS = 12, MOST_COLUMNS = 200, LONG_TEXT = 40 };

static void add_name_cell(Buf *out, const ReportColumn *column, ReportCell *cell)
{
	buf_printf(out, "<td class=\"%s\">", column->kind == COLUMN_NAME ? "name" : "label");
	if (cell->link)
		buf_printf(out, "<a href=\"#%s\">", cell->link);
	html_name(out, buf_str(&cell->text));
	buf_puts(out, cell->link ? "</a></td>" : "</td>");
}

static void add_cell(Buf *out, const PageSettings *settings, const ReportColumn *column,
                     ReportCell *cell, bool is_listing)
{
	Str text = buf_str(&cell->text);
	const char *tone = tone_class(cell->tone);
	if (column->kind == COLUMN_NAME || column->kind == COLUMN_LABEL) {
		add_name_cell(out, column, cell);
	} else if (column->kind == COLUMN_COMMIT && (settings->commit_url || !is_listing)) {
		buf_puts(out, "<td>");
		html_commit(out, settings, text, cell->previous);
		buf_puts(out, "</td>");
	} else if (column->kind == COLUMN_ANSWER) {
		html_number_cell(out, *tone ? keepf("key %s", tone) : "key", cell->value, text);
	} else if (column->kind == COLUMN_NUMBER || !isnan(cell->value)) {
		html_number_cell(out, tone, cell->value, text);
	} else if (column->kind == COLUMN_REMARK) {
		html_cell(out, "prose soft", text);
	} else {
		html_cell(out, text.n > LONG_TEXT ? "prose" : tone, text);
	}
}

static void add_table(PageSection *section, const PageSettings *settings, const ReportGroup *group)
{
	Buf *out = &section->body;
	VEC(const ReportColumn *) columns = {0};
	html_begin_table(out);
	for (size_t i = 0; i < group->columns.n && i < MOST_COLUMNS; i++) {
		const ReportColumn *column = &section->report.columns.at[group->columns.at[i]];
		if (column->kind == COLUMN_PICTURE)
			continue;
		PUSH(columns, column);
		if (column->kind == COLUMN_ANSWER)
			html_element(out, "th class=\"number key\"", str(column->title));
		else
			html_heading(out, column->title, column_is_numeric(column));
	}
	ReportCell cell = {0};
	for (size_t row = 0; row < rows_in_table(group->count); row++) {
		html_next_row(out, row);
		if (group->names) {
			out->n--; /* reopens the tag */
			html_id(out, row_anchor(section->title, group->names, group_row(group, row)));
			buf_char(out, '>');
		}
		for (size_t i = 0; i < columns.n; i++) {
			group_cell(group, row, columns.at[i], &cell);
			add_cell(out, settings, columns.at[i], &cell, group->is_listing);
		}
	}
	html_end_table(out, group->count);
	if (group->columns.n > MOST_COLUMNS) {
		warn("a table shows the first %d of its %zu fields", MOST_COLUMNS, group->columns.n);
		buf_printf(out, "<p class=\"caution\">These are the first %d of %zu fields.</p>\n",
		           MOST_COLUMNS, group->columns.n);
	}
	buf_release(&cell.text);
	free(columns.at);
}

static void add_note(Buf *out, const char *note)
{
	if (note)
		html_element(out, "p class=\"soft\"", str(note));
}

/* A short report has nothing to gain by folding, but for a listing of what it already shows. */
static bool starts_open(const Report *report, const ReportGroup *group)
{
	size_t rows = 0;
	for (size_t i = 0; group->prominence == GROUP_ROUTINE && i < report->groups.n; i++)
		rows += report->groups.at[i].is_listing ? 0 : report->groups.at[i].count;
	return group->prominence != GROUP_ROUTINE || (rows <= FEW_ROWS && !group->is_listing);
}

static void add_group(PageSection *section, const PageSettings *settings, const ReportGroup *group)
{
	Buf *out = &section->body;
	if (group->heading)
		html_begin_fold(out, group->heading, group->count,
		                group->is_listing ? "raw" : tone_class(group->tone),
		                starts_open(&section->report, group));
	add_note(out, group->note);
	add_table(section, settings, group);
	if (group->heading)
		html_end_fold(out);
}

void add_report(PageSection *section, const PageSettings *settings, Str figures)
{
	Report *report = &section->report;
	size_t i = 0;
	if (report->context.n)
		add_note(&section->body, keepf("In every row: %s.", buf_str(&report->context).p));
	for (; i < report->groups.n && report->groups.at[i].prominence == GROUP_URGENT; i++)
		add_group(section, settings, &report->groups.at[i]);
	buf_add(&section->body, figures);
	for (; i < report->groups.n; i++)
		add_group(section, settings, &report->groups.at[i]);
	add_note(&section->body, report->footnote);
}
