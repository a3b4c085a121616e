/* Any report as HTML: a table for each group, which the reader can fold. */
#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "base/utf8.h"
#include "html.h"
#include "text/markup.h"

enum { FEW_ROWS = 12, MOST_COLUMNS = 200, LONG_TEXT = 40 };

static void add_name(Buf *out, Str text)
{
	enum { SHORT_NAME = 32, LONGEST_WORD = 40 };
	const char *joints = text.n > SHORT_NAME ? "/_.," : "/";
	/* A browser may fold the name at its joints, and elsewhere only in a very long word. */
	for (Str word = {text.p, 0}; text.n;) {
		bool at_joint = *text.p && strchr(joints, *text.p);
		utf8_next(&text);
		word = str_between(word.p, text.p);
		if (at_joint || word.n >= LONGEST_WORD || !text.n) {
			add_markup_text(out, word);
			buf_puts(out, text.n ? "<wbr>" : "");
			word = (Str){text.p, 0};
		}
	}
}

static void add_number_cell(Buf *out, const char *classes, double value, Str text)
{
	buf_printf(out, "<td class=\"number%s%s\"", *classes ? " " : "", classes);
	if (isfinite(value)) {
		buf_puts(out, " data-value=\"");
		number_format(out, value);
		buf_char(out, '"');
	}
	buf_char(out, '>');
	add_markup_text(out, text);
	buf_puts(out, "</td>");
}

static void add_name_cell(Buf *out, const ReportColumn *column, ReportCell *cell)
{
	buf_printf(out, "<td class=\"%s\">", column->kind == COLUMN_NAME ? "name" : "label");
	if (cell->link)
		buf_printf(out, "<a href=\"#%s\">", cell->link);
	add_name(out, buf_str(&cell->text));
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
		add_number_cell(out, *tone ? keepf("key %s", tone) : "key", cell->value, text);
	} else if (column->kind == COLUMN_NUMBER || !isnan(cell->value)) {
		add_number_cell(out, tone, cell->value, text);
	} else if (column->kind == COLUMN_REMARK) {
		html_element(out, text.n ? "td class=\"prose soft\"" : "td", text);
	} else {
		const char *class = text.n > LONG_TEXT ? "prose" : tone;
		html_element(out, *class && text.n ? keepf("td class=\"%s\"", class) : "td", text);
	}
}

static void note_cut(Buf *out, size_t most, size_t count, const char *things)
{
	if (count <= most)
		return;
	warn("a table shows the first %zu of its %zu %s", most, count, things);
	buf_printf(out, "<p class=\"caution\">These are the first %zu of %zu %s.</p>\n", most, count,
	           things);
}

static void add_table(PageSection *section, const PageSettings *settings, const ReportGroup *group)
{
	Buf *out = &section->body;
	VEC(const ReportColumn *) columns = {0};
	buf_puts(out, "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>");
	for (size_t i = 0; i < group->columns.n && i < MOST_COLUMNS; i++) {
		const ReportColumn *column = &section->report.columns.at[group->columns.at[i]];
		if (column->kind == COLUMN_PICTURE)
			continue;
		PUSH(columns, column);
		const char *tag = column->kind == COLUMN_NUMBER ? "th class=\"number\"" : "th";
		html_element(out, column->kind == COLUMN_ANSWER ? "th class=\"number key\"" : tag,
		             str(column->title));
	}
	buf_puts(out, "</tr></thead><tbody>");
	ReportCell cell = {0};
	for (size_t row = 0; row < size_min(group->count, MOST_TABLE_ROWS); row++) {
		buf_puts(out, "\n<tr");
		if (group->names)
			html_id(out, row_anchor(section->title, group->names, group_row(group, row)));
		buf_char(out, '>');
		for (size_t i = 0; i < columns.n; i++) {
			group_cell(group, row, columns.at[i], &cell);
			add_cell(out, settings, columns.at[i], &cell, group->is_listing);
		}
		buf_puts(out, "</tr>");
	}
	buf_puts(out, "</tbody></table></div>\n");
	note_cut(out, MOST_TABLE_ROWS, group->count, "rows");
	note_cut(out, MOST_COLUMNS, group->columns.n, "fields");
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
		buf_puts(out, "</details>\n");
}

static void add_snippet(Buf *out, const Report *report)
{
	if (!report->snippet.n)
		return;
	add_note(out, keepf("%s:", report->snippet_title));
	buf_puts(out, "<pre class=\"scroll\" tabindex=\"0\"><code>");
	for (size_t i = 0; i < report->snippet.n; i++) {
		add_markup_text(out, str(report->snippet.at[i]));
		buf_char(out, '\n');
	}
	buf_puts(out, "</code></pre>\n");
}

void add_report(PageSection *section, const PageSettings *settings, Str figures)
{
	Report *report = &section->report;
	size_t i = 0;
	if (report->context.n)
		add_note(&section->body, keepf("In every row: %s.", buf_str(&report->context).p));
	for (; i < report->groups.n && report->groups.at[i].prominence == GROUP_URGENT; i++)
		add_group(section, settings, &report->groups.at[i]);
	add_snippet(&section->body, report);
	buf_add(&section->body, figures);
	for (; i < report->groups.n; i++)
		add_group(section, settings, &report->groups.at[i]);
	add_note(&section->body, report->footnote);
}
