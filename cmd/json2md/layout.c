/* Any report as Markdown: its answer, then an aligned table for each group, as far as they fit. */
#include <math.h>

#include "base/arithmetic.h"
#include "base/utf8.h"
#include "io/output.h"
#include "markdown.h"
#include "report/figure.h"
#include "text/markup.h"

/* One long value should not pad every other row. */
enum { LEAST_WIDTH = 3, WIDEST_PADDING = 100 };
/* The room that is kept for the line on what was left out, and for the list within that line. */
enum { OMISSION_BYTES = 240, OMITTED_KINDS_BYTES = 150 };
/* A full bar is at least 10%, so that a small change looks small. */
enum { BAR_LENGTH = 10, LEAST_FULL_BAR_PCT = 10 };

typedef struct {
	size_t used, allowed;
} Budget;

typedef struct {
	const ReportColumn *of;
	size_t width;
	bool has_text; /* else it is aligned to the right */
} MarkdownColumn;

/* The titles and then the rows, as Markdown. */
typedef struct {
	VEC(MarkdownColumn) columns;
	Buf text;
	Sizes ends; /* of the cells in `text` */
} MarkdownTable;

/* A change for the better is hollow. */
static void add_bar(Buf *out, Gauge gauge)
{
	double share = fmin(fabs(gauge.change) / fmax(gauge.farthest, LEAST_FULL_BAR_PCT), 1);
	for (int length = (int)ceil(share * BAR_LENGTH); length > 0; length--)
		buf_puts(out, gauge.change > 0 ? "█" : "░");
}

static Str cell_at(MarkdownTable *table, size_t number)
{
	size_t start = number ? table->ends.at[number - 1] : 0;
	return (Str){buf_str(&table->text).p + start, table->ends.at[number] - start};
}

static void end_cell(MarkdownTable *table, MarkdownColumn *column)
{
	PUSH(table->ends, table->text.n);
	size_t width = utf8_width(cell_at(table, table->ends.n - 1));
	column->width = size_max(column->width, size_min(width, WIDEST_PADDING));
}

static bool shows_picture(const ReportGroup *group, const ReportColumn *column)
{
	ReportCell cell = {0};
	group_cell(group, 0, column, &cell);
	buf_release(&cell.text);
	return group->prominence != GROUP_ROUTINE && cell.picture != PICTURE_SPARKLINE;
}

/* Stops once the rows cannot fit in `room`. */
static void fill_table(MarkdownTable *table, const Report *report, const ReportGroup *group,
                       size_t room)
{
	for (size_t i = 0; i < group->columns.n; i++) {
		const ReportColumn *column = &report->columns.at[group->columns.at[i]];
		if (column->kind == COLUMN_PICTURE && !shows_picture(group, column))
			continue;
		PUSH(table->columns, (MarkdownColumn){column, LEAST_WIDTH, false});
		add_escaped(&table->text, str(column->kind == COLUMN_PICTURE ? "" : column->title));
		end_cell(table, &LAST(table->columns));
	}
	ReportCell cell = {0};
	for (size_t row = 0; row < group->count && table->text.n + table->ends.n <= room; row++) {
		for (size_t i = 0; i < table->columns.n; i++) {
			MarkdownColumn *column = &table->columns.at[i];
			group_cell(group, row, column->of, &cell);
			if (cell.picture == PICTURE_GAUGE)
				add_bar(&cell.text, cell.gauge);
			Str text = buf_str(&cell.text);
			bool is_shortened = column->of->kind == COLUMN_COMMIT && !group->is_listing;
			if (group->is_listing && !isnan(cell.value))
				buf_add(&table->text, text);
			else
				add_escaped(&table->text, is_shortened ? commit_abbreviated(text) : text);
			column->has_text |= text.n && !column_is_numeric(column->of) && isnan(cell.value);
			end_cell(table, column);
		}
	}
	buf_release(&cell.text);
}

static void add_row(Buf *out, MarkdownTable *table, size_t row)
{
	for (size_t i = 0; i < table->columns.n; i++) {
		const MarkdownColumn *column = &table->columns.at[i];
		Str text = cell_at(table, row * table->columns.n + i);
		size_t padding = column->width - size_min(utf8_width(text), column->width);
		buf_puts(out, "| ");
		buf_repeat(out, ' ', column->has_text ? 0 : padding);
		buf_add(out, text);
		buf_repeat(out, ' ', column->has_text ? padding + 1 : 1);
	}
	buf_puts(out, "|\n");
}

static void add_head(Buf *out, MarkdownTable *table, const ReportGroup *group)
{
	if (group->prominence == GROUP_ROUTINE) {
		buf_printf(out, "<details>\n<summary>%zu ", group->count);
		add_markup_text(out, str(group->counted_as ? group->counted_as : group->heading));
		buf_puts(out, group->note ? ". " : "");
		add_markup_text(out, str(group->note));
		buf_puts(out, "</summary>\n\n");
	} else {
		if (group->heading)
			buf_printf(out, "%s %s\n\n", group->is_listing ? "##" : "###", escaped(group->heading));
		if (group->note)
			buf_printf(out, "%s\n\n", escaped(group->note));
	}
	add_row(out, table, 0);
	for (size_t i = 0; i < table->columns.n; i++) {
		buf_puts(out, "| ");
		buf_repeat(out, '-', table->columns.at[i].width - 1);
		buf_puts(out, table->columns.at[i].has_text ? "- " : ": ");
	}
	buf_puts(out, "|\n");
}

/* Takes back what was written from `start` on unless it fits, with `later` bytes more. Then nothing
 * else does. */
static bool spend(Budget *budget, size_t start, size_t later)
{
	size_t cost = output()->n - start + later;
	if (budget->used + cost > budget->allowed) {
		output()->n = start;
		budget->allowed = budget->used;
		return false;
	}
	budget->used += cost;
	output_commit();
	return true;
}

/* Returns how many rows fitted. */
static size_t write_group(const Report *report, const ReportGroup *group, Budget *budget)
{
	const char *ending = group->prominence == GROUP_ROUTINE ? "\n</details>\n" : "";
	Buf *out = output();
	MarkdownTable table = {0};
	fill_table(&table, report, group, budget->allowed - budget->used);
	size_t written = 0, rows = table.columns.n ? table.ends.n / table.columns.n - 1 : 0;
	for (; written < rows; written++) {
		size_t start = out->n;
		if (!written) {
			buf_puts(out, budget->used ? "\n" : "");
			add_head(out, &table, group);
		}
		add_row(out, &table, written + 1);
		if (!spend(budget, start, written ? 0 : strlen(ending)))
			break;
	}
	buf_puts(out, written ? ending : "");
	size_t fitted = table.columns.n ? written : group->count;
	free(table.columns.at);
	free(table.ends.at);
	buf_release(&table.text);
	return fitted;
}

/* A long text must not cost the rows their place. */
static bool spend_if_it_fits(Budget *budget, size_t start)
{
	Budget trial = *budget;
	bool fits = spend(&trial, start, 0);
	budget->used = trial.used;
	return fits;
}

/* Returns whether it fitted. */
static bool write_paragraph(Budget *budget, const char *opening, Str text)
{
	Buf *out = output();
	size_t start = out->n;
	if (!text.n)
		return true;
	buf_printf(out, "%s%s", budget->used ? "\n" : "", opening);
	add_escaped(out, text);
	buf_puts(out, str_ends(text, ".") ? "\n" : ".\n");
	return spend_if_it_fits(budget, start);
}

/* Indented, since no text can end such a block. Returns whether it fitted. */
static bool write_snippet(Budget *budget, const Report *report)
{
	Buf *out = output();
	size_t start = out->n;
	if (!report->snippet.n)
		return true;
	buf_printf(out, "\n%s:\n\n", report->snippet_title);
	for (size_t i = 0; i < report->snippet.n; i++) {
		buf_puts(out, "    ");
		for (const char *c = report->snippet.at[i]; *c; c++)
			buf_char(out, (char)((unsigned char)*c < ' ' ? ' ' : *c));
		buf_char(out, '\n');
	}
	return spend_if_it_fits(budget, start);
}

static Budget write_opening(const Report *report, const char *title, size_t max_bytes)
{
	Buf *out = output();
	size_t start = out->n;
	if (title)
		buf_printf(out, "# %s\n%s", escaped(title), report->headline.n ? "\n" : "");
	if (report->answer)
		buf_printf(out, "**%s**: ", report->answer);
	add_escaped(out, (Str){report->headline.p, report->headline.n});
	buf_puts(out, report->headline.n ? ".\n" : "");
	size_t used = out->n - start;
	if (max_bytes && max_bytes < used + OMISSION_BYTES) {
		out->n = start;
		die("--max-bytes must be at least %zu, to hold the opening and say what is left out",
		    used + OMISSION_BYTES);
	}
	return (Budget){used, max_bytes ? max_bytes - OMISSION_BYTES : SIZE_MAX};
}

void write_report(const Report *report, const char *title, size_t max_bytes)
{
	Budget budget = write_opening(report, title, max_bytes);
	size_t notes = 0, rows = 0;
	for (size_t i = 0; i < report->details.n; i++)
		notes += write_paragraph(&budget, "", str(report->details.at[i])) ? 0 : 1;
	Str context = {report->context.p, report->context.n};
	notes += write_paragraph(&budget, "In every row: ", context) ? 0 : 1;
	for (size_t i = 0; i < report->cautions.n; i++)
		notes += write_paragraph(&budget, "**Caution**: ", str(report->cautions.at[i])) ? 0 : 1;
	Buf kinds = {0}, *out = output();
	for (size_t i = 0; i < report->groups.n; i++) {
		const ReportGroup *group = &report->groups.at[i];
		size_t unwritten = group->count - write_group(report, group, &budget);
		rows += unwritten;
		if (unwritten && group->counted_as) {
			buf_separate(&kinds, ", ");
			buf_printf(&kinds, "%zu %s", unwritten, group->counted_as);
		}
		if (report_ends_urgent(report, i))
			notes += write_snippet(&budget, report) ? 0 : 1;
	}
	notes += write_paragraph(&budget, "", str(report->footnote)) ? 0 : 1;
	if (rows || notes) {
		buf_printf(out, "\n_Left out to stay under %zu bytes: %zu row%s", max_bytes, rows,
		           plural(rows));
		if (kinds.n && kinds.n <= OMITTED_KINDS_BYTES)
			buf_printf(out, " (%.*s)", STR_ARG(kinds));
		if (notes)
			buf_printf(out, " and %zu note%s", notes, plural(notes));
		buf_puts(out, "._\n");
	}
	buf_release(&kinds);
}
