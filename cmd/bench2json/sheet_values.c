/* Gives a sheet's cells their types, a column at a time, so that 007 and 12 are alike. */
#include "io/quote.h"
#include "ndjson/field.h"
#include "ndjson/write.h"
#include "sheet.h"
#include "text/formula.h"
#include "text/quantity.h"
#include "units/grammar.h"

/* Text, even where they look like numbers. */
static const Words name_fields =
    WORDS("name", "test", "model", "section", "hardware", "mode", "package", "arm");

static Str cell_at(const Sheet *sheet, size_t row, size_t column)
{
	SheetRow cells = sheet->rows.at[row];
	return column < cells.cell_count ? sheet->cells.at[cells.first_cell + column] : STR("");
}

Str sheet_cell(const Sheet *sheet, size_t row, const SheetColumn *column)
{
	return cell_at(sheet, row, (size_t)(column - sheet->columns.at));
}

static Place place_of(const Sheet *sheet, size_t row)
{
	return (Place){sheet->path, sheet->rows.at[row].line};
}

/* The cell without what spreadsheets put around a number. */
static Str number_text(const SheetColumn *column, Str cell)
{
	cell = str_trim(cell);
	if (cell.n && cell.p[cell.n - 1] == '%' && str_ends(str(column->field), "_pct"))
		return str_trim((Str){cell.p, cell.n - 1});
	return cell;
}

/* Digits and marks alone, as nearly every cell is. */
static bool is_bare(Str cell)
{
	for (size_t i = 0; i < cell.n; i++)
		if (!is_digit(cell.p[i]) && cell.p[i] != '.' && cell.p[i] != ',')
			return false;
	return true;
}

static bool is_quantity(Str cell, DecimalMark mark)
{
	Quantity quantity;
	if (is_bare(cell))
		return is_written_number(cell, mark);
	return quantity_parse(&quantity, cell, mark);
}

bool sheet_has_number(const Sheet *sheet)
{
	for (size_t i = 0; i < sheet->cells.n; i++)
		if (is_quantity(sheet->cells.at[i], DECIMAL_POINT) ||
		    is_quantity(sheet->cells.at[i], DECIMAL_COMMA))
			return true;
	return false;
}

static bool is_remark(const Sheet *sheet, size_t row)
{
	return sheet->columns.n > 1 && sheet->rows.at[row].cell_count == 1 &&
	       (row + 1 < sheet->rows.n || sheet->ends_in_newline);
}

/* Notes and sums under a table are not measurements. */
static void drop_remarks(Sheet *sheet)
{
	size_t kept = 0;
	for (size_t row = 0; row < sheet->rows.n; row++) {
		Str first = str_trim(cell_at(sheet, row, 0));
		if (is_one_of(first, WORDS("total", "totals", "sum", "average")) &&
		    row + 1 == sheet->rows.n)
			warn_at(place_of(sheet, row),
			        "the row '%.*s' is read as a measurement; delete it if it sums up the others",
			        STR_ARG(first));
		if (is_remark(sheet, row))
			warn_at(place_of(sheet, row), "left out a line with no separator: '%.*s'",
			        STR_ARG(str_excerpt(first)));
		else
			sheet->rows.at[kept++] = sheet->rows.at[row];
	}
	sheet->rows.n = kept;
}

/* Whether two neighbouring cells read as one number, as 1 and 200 do. */
static bool has_split_number(const Sheet *sheet, size_t row)
{
	Buf joined = {0};
	bool found = false;
	for (size_t i = 1; sheet->separator == ',' && i < sheet->rows.at[row].cell_count; i++) {
		joined.n = 0;
		buf_printf(&joined, "%.*s,%.*s", STR_ARG(cell_at(sheet, row, i - 1)),
		           STR_ARG(cell_at(sheet, row, i)));
		found |= is_written_number(buf_str(&joined), DECIMAL_POINT);
	}
	buf_release(&joined);
	return found;
}

void sheet_check_rows(Sheet *sheet)
{
	drop_remarks(sheet);
	if (sheet->malformed_line)
		die_at((Place){sheet->path, sheet->malformed_line}, "a quote is not closed");
	if (sheet->title_rows)
		inform("%s: the %s is on line %zu; left out %zu row%s above it", sheet->path,
		       sheet->lacks_header ? "first row" : "header", sheet->header_line, sheet->title_rows,
		       plural(sheet->title_rows));
	if (sheet->lacks_header)
		warn_at((Place){sheet->path, sheet->header_line},
		        "there is no header, so the fields are column_1, column_2 and so on");
	if (sheet->has_numeric_header)
		warn_at((Place){sheet->path, sheet->header_line},
		        "the header has a number in it; is it a row of data?");
	bool is_ragged = false;
	for (size_t row = 1; row < sheet->rows.n; row++)
		is_ragged |= sheet->rows.at[row].cell_count != sheet->rows.at->cell_count;
	for (size_t row = 0; row < sheet->rows.n; row++) {
		size_t count = sheet->rows.at[row].cell_count, named = sheet->columns.n;
		if (count > named && is_ragged && has_split_number(sheet, row))
			die_at(
			    place_of(sheet, row),
			    "the row has %zu cells and the header %zu; put quotes around a number with commas",
			    count, named);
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

/* Cells that are a number under only one decimal mark, and the first that is one under either. */
typedef struct {
	bool only[2];
	Str doubtful;
	size_t doubtful_row;
} MarkEvidence;

/* 1.234 cycles are likelier 1234. */
static bool counts_whole_things(Str field)
{
	const Meaning *meaning = meaning_of(field);
	return (meaning->dimension == DIMENSION_CYCLES ||
	        meaning->dimension == DIMENSION_INSTRUCTIONS || str_ends(field, "bytes")) &&
	       !str_find(field, "_per_");
}

static void gather_evidence(MarkEvidence *evidence, const Sheet *sheet, size_t column)
{
	Str field = str(sheet->columns.at[column].field);
	for (size_t row = 0; row < sheet->rows.n && !sheet->columns.at[column].is_text; row++) {
		Str cell = number_text(&sheet->columns.at[column], cell_at(sheet, row, column));
		if (!memchr(cell.p, ',', cell.n) && !memchr(cell.p, '.', cell.n))
			continue;
		bool with_point = is_quantity(cell, DECIMAL_POINT),
		     with_comma = is_quantity(cell, DECIMAL_COMMA);
		if (with_point != with_comma) {
			evidence->only[with_comma ? DECIMAL_COMMA : DECIMAL_POINT] = true;
		} else if (with_point && !evidence->doubtful.n &&
		           (sheet->separator == ';' ||
		            (sheet->separator != ',' &&
		             (str_find(cell, ",") || counts_whole_things(field))))) {
			evidence->doubtful = cell;
			evidence->doubtful_row = row;
		}
	}
}

/* The column decides, or else the sheet. With neither, "1,234" is in doubt unless commas separate
 * the cells. */
static DecimalMark infer_mark(const Sheet *sheet, MarkEvidence own, const MarkEvidence *all)
{
	const bool *only = own.only[DECIMAL_POINT] || own.only[DECIMAL_COMMA] ? own.only : all->only;
	if (only[DECIMAL_POINT] != only[DECIMAL_COMMA])
		return only[DECIMAL_COMMA] ? DECIMAL_COMMA : DECIMAL_POINT;
	if (own.doubtful.n)
		die_at(place_of(sheet, own.doubtful_row),
		       "'%.*s' may have a decimal mark or a thousands separator; pass --decimal point or "
		       "--decimal comma",
		       STR_ARG(own.doubtful));
	return DECIMAL_POINT;
}

static bool is_truth_value(Str cell)
{
	return is_one_of(cell, WORDS("true", "false"));
}

void sheet_settle_column(const Sheet *sheet, SheetColumn *column, bool is_metric)
{
	size_t number = (size_t)(column - sheet->columns.at);
	size_t values = 0, texts = 0, first_text = 0;
	for (size_t row = 0; row < sheet->rows.n; row++) {
		Str cell = number_text(column, cell_at(sheet, row, number));
		column->unnamed &= !cell.n;
		if (is_written_number(cell, column->mark) || is_truth_value(cell))
			values++;
		else if (!is_placeholder(cell) && !texts++)
			first_text = row;
	}
	if (texts && is_metric)
		die_at(place_of(sheet, first_text), "\"%s\" must be a number, got '%.*s'", column->field,
		       STR_ARG(str_excerpt(cell_at(sheet, first_text, number))));
	if (texts && values > texts && !column->is_text)
		warn_at(place_of(sheet, first_text),
		        "'%.*s' is not a number, so all of \"%s\" is read as text",
		        STR_ARG(str_excerpt(cell_at(sheet, first_text, number))), column->field);
	column->is_text |= texts || (!values && !is_metric);
}

void sheet_settle_marks(Sheet *sheet, int decimal)
{
	for (size_t i = 0; i < sheet->columns.n; i++)
		sheet->columns.at[i].is_text |= is_one_of(str(sheet->columns.at[i].field), name_fields);
	MarkEvidence all = {0}, *own = xcalloc(sheet->columns.n + 1, sizeof *own);
	for (size_t i = 0; decimal < 0 && i < sheet->columns.n; i++) {
		gather_evidence(&own[i], sheet, i);
		all.only[DECIMAL_POINT] |= own[i].only[DECIMAL_POINT];
		all.only[DECIMAL_COMMA] |= own[i].only[DECIMAL_COMMA];
	}
	for (size_t i = 0; i < sheet->columns.n; i++)
		sheet->columns.at[i].mark =
		    decimal < 0 ? infer_mark(sheet, own[i], &all) : (DecimalMark)decimal;
	free(own);
}

void sheet_settle_types(Sheet *sheet, int decimal)
{
	sheet_check_rows(sheet);
	sheet_settle_marks(sheet, decimal);
	for (size_t i = 0; i < sheet->columns.n; i++) {
		const Meaning *meaning = meaning_of(str(sheet->columns.at[i].field));
		sheet_settle_column(sheet, &sheet->columns.at[i], meaning->better && meaning->has_unit);
	}
}

void sheet_put_cell(Buf *out, const Sheet *sheet, size_t row, const SheetColumn *column)
{
	Str cell = sheet_cell(sheet, row, column);
	if (column->unnamed)
		return;
	put_name(out, str(column->field));
	if (column->is_text && cell.n)
		quote_json(out, without_formula_guard(cell));
	else if (is_truth_value(str_trim(cell)))
		buf_add_lower(out, str_trim(cell));
	else if (!written_number(out, number_text(column, cell), column->mark))
		buf_puts(out, "null");
}

void sheet_put_row(Buf *out, const Sheet *sheet, size_t row)
{
	for (size_t i = 0; i < sheet->columns.n; i++)
		sheet_put_cell(out, sheet, row, &sheet->columns.at[i]);
}
