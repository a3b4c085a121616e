/* Gives a sheet's cells their types, a column at a time, so that 007 and 12 are alike. */
#include "io/quote.h"
#include "records/field.h"
#include "records/metric.h"
#include "records/write.h"
#include "sheet.h"
#include "tables/formula.h"

#define NAME_FIELDS "name|test|model|section|hardware|mode|package|arm"

static Str cell_at(const Sheet *sheet, size_t row, size_t column)
{
	SheetRow cells = sheet->rows.at[row];
	return column < cells.cell_count ? sheet->cells.at[cells.first_cell + column] : STR("");
}

static Place place_of(const Sheet *sheet, size_t row)
{
	return (Place){sheet->path, sheet->rows.at[row].line};
}

/* The cell without what spreadsheets put around a number. */
static Str number_text(const SheetColumn *column, Str cell)
{
	cell = str_trim(cell);
	cell.n -= str_ends(cell, "%") && str_ends(str(column->field), "_pct");
	return str_trim(cell);
}

bool sheet_has_number(const Sheet *sheet)
{
	for (size_t i = 0; i < sheet->cells.n; i++)
		if (is_written_number(sheet->cells.at[i], DECIMAL_POINT) ||
		    is_written_number(sheet->cells.at[i], DECIMAL_COMMA))
			return true;
	return false;
}

static void check_rows(const Sheet *sheet)
{
	if (sheet->malformed_line)
		die_at((Place){sheet->path, sheet->malformed_line}, "a quote is not closed");
	if (sheet->title_rows)
		inform("%s: the header is on line %zu; left out %zu row%s above it", sheet->path,
		       sheet->header_line, sheet->title_rows, plural(sheet->title_rows));
	if (sheet->has_numeric_header)
		warn_at((Place){sheet->path, sheet->header_line},
		        "the header has a number in it; is it a row of data?");
	for (size_t row = 0; row < sheet->rows.n; row++) {
		size_t count = sheet->rows.at[row].cell_count, named = sheet->columns.n;
		while (count > sheet->columns.n && !str_trim(cell_at(sheet, row, count - 1)).n)
			count--;
		while (named > count && sheet->columns.at[named - 1].unnamed)
			named--;
		if (count > named || (count < named && row + 1 == sheet->rows.n && !sheet->ends_in_newline))
			die_at(place_of(sheet, row), "the row has %zu cells and the header %zu%s", count, named,
			       count < named ? "; is the file cut off?" : "");
		if (count < named)
			warn_at(place_of(sheet, row),
			        "the row has %zu cell%s and the header %zu; reading them from the left", count,
			        plural(count), named);
	}
}

/* A cell that is a number under only one mark decides. With none, "1,234" is in doubt unless commas
 * separate the cells. */
static DecimalMark infer_mark(const Sheet *sheet)
{
	size_t evidence[2] = {0, 0}, doubtful_row = SIZE_MAX;
	Str doubtful = {0};
	for (size_t column = 0; column < sheet->columns.n; column++) {
		for (size_t row = 0; row < sheet->rows.n && !sheet->columns.at[column].is_text; row++) {
			Str cell = number_text(&sheet->columns.at[column], cell_at(sheet, row, column));
			if (!str_find(cell, ",") && !str_find(cell, "."))
				continue;
			bool with_point = is_written_number(cell, DECIMAL_POINT),
			     with_comma = is_written_number(cell, DECIMAL_COMMA);
			if (with_point != with_comma) {
				evidence[with_comma]++;
			} else if (with_point && !doubtful.n &&
			           (sheet->separator == ';' ||
			            (sheet->separator != ',' && str_find(cell, ",")))) {
				doubtful = cell;
				doubtful_row = row;
			}
		}
	}
	if (doubtful.n && !evidence[DECIMAL_POINT] == !evidence[DECIMAL_COMMA])
		die_at(place_of(sheet, doubtful_row),
		       "'%.*s' may have a decimal mark or a thousands separator; pass --decimal point or "
		       "--decimal comma",
		       STR_ARG(doubtful));
	return evidence[DECIMAL_COMMA] > evidence[DECIMAL_POINT] ? DECIMAL_COMMA : DECIMAL_POINT;
}

static bool is_truth_value(Str cell)
{
	return str_among(cell, "true|false");
}

static void settle_column(const Sheet *sheet, size_t number)
{
	SheetColumn *column = &sheet->columns.at[number];
	size_t values = 0, texts = 0, first_text = 0;
	for (size_t row = 0; row < sheet->rows.n; row++) {
		Str cell = number_text(column, cell_at(sheet, row, number));
		column->unnamed &= !cell.n;
		if (is_written_number(cell, sheet->mark) || is_truth_value(cell))
			values++;
		else if (!is_placeholder(cell) && !texts++)
			first_text = row;
	}
	bool is_metric = metric_better(str(column->field));
	if (texts && is_metric)
		die_at(place_of(sheet, first_text), "\"%s\" must be a number, got '%.*s'", column->field,
		       STR_ARG(str_excerpt(cell_at(sheet, first_text, number))));
	if (texts && values > texts && !column->is_text)
		warn_at(place_of(sheet, first_text),
		        "'%.*s' is not a number, so all of \"%s\" is read as text",
		        STR_ARG(str_excerpt(cell_at(sheet, first_text, number))), column->field);
	column->is_text |= texts || (!values && !is_metric);
}

void sheet_settle_types(Sheet *sheet, int decimal)
{
	check_rows(sheet);
	for (size_t i = 0; i < sheet->columns.n; i++)
		sheet->columns.at[i].is_text |= str_among(str(sheet->columns.at[i].field), NAME_FIELDS);
	sheet->mark = decimal < 0 ? infer_mark(sheet) : (DecimalMark)decimal;
	for (size_t i = 0; i < sheet->columns.n; i++)
		settle_column(sheet, i);
}

void sheet_put_row(Buf *out, const Sheet *sheet, size_t row)
{
	for (size_t i = 0; i < sheet->columns.n; i++) {
		const SheetColumn *column = &sheet->columns.at[i];
		Str cell = cell_at(sheet, row, i);
		if (column->unnamed)
			continue;
		put_name(out, str(column->field));
		if (column->is_text && cell.n)
			quote_json(out, without_formula_guard(cell));
		else if (is_truth_value(str_trim(cell)))
			buf_add_lower(out, str_trim(cell));
		else if (!written_number(out, number_text(column, cell), sheet->mark))
			buf_puts(out, "null");
	}
}
