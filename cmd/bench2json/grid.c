/* The rows of a table whose columns a format knows. */
#include "format.h"
#include "records/role.h"

Str cell_under(const Input *input, size_t row, const char *field)
{
	const SheetColumn *column = sheet_column(&input->sheet, field);
	return column ? str_trim(sheet_cell(&input->sheet, row, column)) : STR("");
}

bool has_columns(Input *input, Words fields)
{
	const Sheet *sheet = sheet_of(input);
	while (sheet && *fields && sheet_column(sheet, *fields))
		fields++;
	return !*fields;
}

void require_columns(Input *input, Words fields)
{
	for (; *fields; fields++)
		if (!has_columns(input, WORDS(*fields)))
			refuse(input, "expected the column \"%s\"", *fields);
	if (input->sheet.malformed_line)
		die_at((Place){input->path, input->sheet.malformed_line}, "a quote is not closed");
}

bool visit_row(Input *input, size_t row)
{
	const Sheet *sheet = &input->sheet;
	SheetRow cells = sheet->rows.at[row];
	size_t count = cells.cell_count, named = sheet->columns.n;
	input->place.line = cells.line;
	while (count > named && !str_trim(sheet->cells.at[cells.first_cell + count - 1]).n)
		count--;
	while (named > count && sheet->columns.at[named - 1].unnamed)
		named--;
	if (count == named)
		return true;
	if (count > 1 || (row + 1 == sheet->rows.n && !sheet->ends_in_newline))
		refuse(input, "the row has %zu cells and the header %zu%s", count, named,
		       count < named ? "; is the file cut off?" : "");
	Str line = str_trim(sheet->cells.at[cells.first_cell]);
	if (is_crash_line(line))
		write_failure(input, str(WHOLE_RUN), line);
	else
		warn_at(input->place, "left out a line with no separator: '%.*s'",
		        STR_ARG(str_excerpt(line)));
	return false;
}

bool parse_ungrouped(Str text, double *value)
{
	static Buf plain;
	plain.n = 0;
	buf_add(&plain, str_trim(text));
	char *comma = memchr(plain.p, ',', plain.n);
	if (comma)
		*comma = '.';
	return number_parse(buf_str(&plain), value);
}

double ungrouped_number(const Input *input, Str text)
{
	double value = NAN;
	/* Between commas, "1,234" is what a spreadsheet makes of a thousand. */
	if (input->sheet.separator == ',' && parse_printed(text, DECIMAL_POINT, &value))
		return value;
	if (!parse_ungrouped(text, &value) && !is_placeholder(text))
		refuse(input, "expected a number, got '%.*s'", STR_ARG(str_excerpt(text)));
	return value;
}

/* Returns whether it was a number, or stood for one. */
static bool keep_cell(Input *input, const char *field, Str cell)
{
	double value = NAN;
	if (is_one_of(cell, WORDS("true", "false"))) {
		keep_json(input, str(field), json_boolean(str_eq_nocase(cell, STR("true"))));
		return false;
	}
	if (!is_placeholder(cell) && !parse_ungrouped(cell, &value)) {
		keep_text(input, str(field), cell);
		return false;
	}
	if (reserved_role(str(field)) == ROLE_BOOKKEEPING)
		set_number(input, field, value); /* a parameter such as N, on which a join relies */
	else
		keep_number(input, str(field), value);
	return true;
}

void keep_cells(Input *input, size_t row, Words repeats)
{
	const Sheet *sheet = &input->sheet;
	json_t *verbatim = json_array();
	for (const SheetColumn *column = sheet->columns.at;
	     column < sheet->columns.at + sheet->columns.n; column++) {
		if (column->unnamed || is_set(input, column->field))
			continue;
		Str cell = str_trim(sheet_cell(sheet, row, column));
		bool may_be_metric =
		    keep_cell(input, column->field, cell) || metric_is_known(str(column->field));
		if (may_be_metric && (!repeats || is_one_of(str(column->field), repeats)))
			json_array_append_new(verbatim, json_string(column->field));
	}
	set_json(input, "verbatim", verbatim);
	json_decref(verbatim);
}
