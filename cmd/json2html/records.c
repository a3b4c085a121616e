/* Any records as a table, with a column for each field. */
#include <math.h>

#include "base/arithmetic.h"
#include "html.h"
#include "records/status.h"
#include "report/figure.h"

enum { MOST_COLUMNS = 200, LONG_TEXT = 40 };

typedef struct {
	Map names;
	VEC(bool) has_text;
} RecordColumns;

static RecordColumns find_columns(Table *input, size_t rows)
{
	RecordColumns columns = {0};
	for (size_t row = 0; row < rows; row++) {
		const Record *record = table_record(input, row);
		for (size_t i = 0; i < record->fields.n; i++) {
			const Field *field = &record->fields.at[i];
			size_t column = map_intern(&columns.names, field->name);
			if (column == columns.has_text.n)
				PUSH(columns.has_text, false);
			columns.has_text.at[column] |= field->type != VALUE_NUMBER && field->type != VALUE_NULL;
		}
	}
	return columns;
}

static void add_cell(Buf *out, const Field *field, const PageSettings *settings, Buf *scratch)
{
	scratch->n = 0;
	if (field_is_null(field)) {
		html_cell(out, "", STR(""));
	} else if (field->type == VALUE_NUMBER) {
		add_table_number(scratch, field, USUAL_DIGITS);
		html_number_cell(out, "", field_number_or_nan(field), buf_str(scratch));
	} else if (settings->commit_url && str_is(field->name, "commit")) {
		buf_puts(out, "<td>");
		html_commit(out, settings, field_text(field, scratch), STR(""));
		buf_puts(out, "</td>");
	} else {
		Str text = field_text(field, scratch);
		if (str_ends_nocase(field->name, "status") && status_parse(text) == STATUS_FAILED)
			html_cell(out, "bad", text);
		else
			html_cell(out, text.n > LONG_TEXT ? "prose" : "", text);
	}
}

void add_records(Buf *out, Table *input, const PageSettings *settings)
{
	size_t rows = rows_in_table(input->rows);
	RecordColumns columns = find_columns(input, rows);
	size_t all = columns.names.keys.n, shown = size_min(all, MOST_COLUMNS);
	Buf scratch = {0};
	html_begin_table(out);
	for (size_t i = 0; i < shown; i++)
		html_heading(out, columns.names.keys.at[i].p, !columns.has_text.at[i]);
	for (size_t row = 0; row < rows; row++) {
		const Record *record = table_record(input, row);
		const Field *cells[MOST_COLUMNS] = {0};
		for (size_t i = 0; i < record->fields.n; i++) {
			size_t column = map_find(&columns.names, record->fields.at[i].name);
			if (column < shown)
				cells[column] = &record->fields.at[i];
		}
		html_next_row(out, row);
		for (size_t i = 0; i < shown; i++)
			add_cell(out, cells[i], settings, &scratch);
	}
	html_end_table(out, input->rows);
	if (shown < all) {
		warn("a table shows the first %zu of its %zu fields", shown, all);
		buf_printf(out, "<p class=\"caution\">These are the first %zu of %zu fields.</p>\n", shown,
		           all);
	}
	buf_release(&scratch);
	map_release(&columns.names);
	free(columns.has_text.at);
}
