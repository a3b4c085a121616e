#include "page.h"

#include "base/arithmetic.h"
#include "base/utf8.h"
#include "io/output.h"
#include "report/figure.h"

/* One long value should not pad every other row. */
enum { LEAST_WIDTH = 3, WIDEST_PADDING = 100 };
/* The room that is kept for the line on what was left out, and for the list within that line. */
enum { OMISSION_BYTES = 240, OMITTED_KINDS_BYTES = 150 };

Section *page_add_section(Page *page, const char *before, const char *after, const char *row_kind)
{
	PUSH(page->sections, (Section){.before = before, .after = after, .row_kind = row_kind});
	return &LAST(page->sections);
}

static void widen(SectionColumn *column, Str text)
{
	size_t width = utf8_width(text);
	column->width = size_max(column->width, size_min(width, WIDEST_PADDING));
}

void section_add_column(Section *section, Str title)
{
	PUSH(section->columns, (SectionColumn){title, LEAST_WIDTH, false});
	widen(&LAST(section->columns), title);
}

void section_add_cell(Page *page, Section *section, bool is_text)
{
	SectionColumn *column = &section->columns.at[section->cells.n % section->columns.n];
	column->has_text |= is_text && page->cell.n;
	widen(column, buf_str(&page->cell));
	PUSH(section->cells, arena_copy(&page->text, buf_str(&page->cell)));
	page->cell.n = 0;
}

void section_add_field(Page *page, Section *section, const Field *field)
{
	bool is_number = field && field->type == VALUE_NUMBER;
	if (is_number)
		add_table_number(&page->cell, field, page->digits);
	else
		add_escaped(&page->cell, field_text(field, &page->scratch));
	section_add_cell(page, section, !is_number);
}

static void add_padded(Buf *out, const SectionColumn *column, Str text)
{
	size_t width = utf8_width(text), padding = width < column->width ? column->width - width : 0;
	buf_puts(out, "| ");
	if (column->has_text) {
		buf_add(out, text);
		buf_repeat(out, ' ', padding);
	} else {
		buf_repeat(out, ' ', padding);
		buf_add(out, text);
	}
	buf_char(out, ' ');
}

static void add_head(Buf *out, const Section *section)
{
	buf_puts(out, section->before);
	for (size_t i = 0; i < section->columns.n; i++)
		add_padded(out, &section->columns.at[i], section->columns.at[i].title);
	buf_puts(out, "|\n");
	for (size_t i = 0; i < section->columns.n; i++) {
		buf_puts(out, "| ");
		buf_repeat(out, '-', section->columns.at[i].width - 1);
		buf_puts(out, section->columns.at[i].has_text ? "- " : ": ");
	}
	buf_puts(out, "|\n");
}

static size_t row_count(const Section *section)
{
	return section->columns.n ? section->cells.n / section->columns.n : 0;
}

typedef struct {
	size_t used, allowed;
} Budget;

/* Returns how many rows fitted. */
static size_t write_section(const Section *section, Budget *budget)
{
	Buf *out = output();
	size_t row = 0;
	for (; row < row_count(section); row++) {
		size_t start = out->n;
		if (!row) {
			buf_puts(out, budget->used ? "\n" : "");
			add_head(out, section);
		}
		for (size_t i = 0; i < section->columns.n; i++)
			add_padded(out, &section->columns.at[i],
			           section->cells.at[row * section->columns.n + i]);
		buf_puts(out, "|\n");
		size_t cost = out->n - start + (row ? 0 : strlen(section->after));
		if (budget->used + cost > budget->allowed) {
			out->n = start;
			budget->allowed = 0;
			break;
		}
		budget->used += cost;
		output_commit();
	}
	buf_puts(out, row ? section->after : "");
	return row;
}

static void write_omission(size_t max_bytes, size_t rows, Str kinds)
{
	Buf *out = output();
	buf_printf(out, "\n_Left out to stay under %zu bytes: %zu row%s", max_bytes, rows,
	           plural(rows));
	if (kinds.n && kinds.n <= OMITTED_KINDS_BYTES)
		buf_printf(out, " (%.*s)", STR_ARG(kinds));
	buf_puts(out, "._\n");
}

void page_write(const Page *page, size_t max_bytes)
{
	if (max_bytes && max_bytes < page->lead.n + OMISSION_BYTES)
		die("--max-bytes must be at least %zu, to hold the opening and say what is left out",
		    page->lead.n + OMISSION_BYTES);
	Budget budget = {page->lead.n, max_bytes ? max_bytes - OMISSION_BYTES : SIZE_MAX};
	buf_add(output(), (Str){page->lead.p, page->lead.n});
	if (budget.used + page->aside.n <= budget.allowed) {
		buf_add(output(), (Str){page->aside.p, page->aside.n});
		budget.used += page->aside.n;
	}
	Buf omitted = {0};
	size_t left_out = 0;
	for (size_t i = 0; i < page->sections.n; i++) {
		const Section *section = &page->sections.at[i];
		size_t unwritten = row_count(section) - write_section(section, &budget);
		left_out += unwritten;
		if (unwritten && section->row_kind) {
			buf_separate(&omitted, ", ");
			buf_printf(&omitted, "%zu %s", unwritten, section->row_kind);
		}
	}
	if (left_out)
		write_omission(max_bytes, left_out, buf_str(&omitted));
	buf_release(&omitted);
}

void page_release(Page *page)
{
	for (size_t i = 0; i < page->sections.n; i++) {
		free(page->sections.at[i].columns.at);
		free(page->sections.at[i].cells.at);
	}
	free(page->sections.at);
	buf_release(&page->lead);
	buf_release(&page->aside);
	buf_release(&page->cell);
	buf_release(&page->scratch);
	arena_release(&page->text);
}
