#include "sheet_header.h"
#include "base/arithmetic.h"
#include "records/role.h"
#include "tabular/grid.h"

size_t filled_cells(const Sheet *sheet, SheetRow row)
{
	size_t filled = 0;
	for (size_t i = 0; i < row.cell_count; i++)
		filled += str_trim(sheet->cells.at[row.first_cell + i]).n > 0;
	return filled;
}

size_t usual_width(const Sheet *sheet, size_t *rows)
{
	size_t width = 1, sample = size_min(sheet->rows.n, SAMPLE_ROWS);
	*rows = 0;
	for (size_t i = 0; i < sample; i++) {
		size_t alike = 0, candidate = sheet->rows.at[i].cell_count;
		for (size_t j = 0; j < sample; j++)
			alike += sheet->rows.at[j].cell_count == candidate;
		if (candidate > 1 && (alike > *rows || (alike == *rows && candidate > width && i < 2))) {
			*rows = alike;
			width = candidate;
		}
	}
	return width;
}

static bool read_number(const Sheet *sheet, SheetRow row, size_t column, Quantity *quantity)
{
	Str cell =
	    column < row.cell_count ? str_trim(sheet->cells.at[row.first_cell + column]) : STR("");
	return quantity_parse(quantity, cell, DECIMAL_POINT) ||
	       quantity_parse(quantity, cell, DECIMAL_COMMA);
}

static size_t numeric_cells(const Sheet *sheet, SheetRow row)
{
	size_t numeric = 0;
	Quantity unused;
	for (size_t i = 0; i < row.cell_count; i++)
		numeric += read_number(sheet, row, i, &unused) ? 1 : 0;
	return numeric;
}

/* How much a row reads like a header: how many of its cells name a metric or an identity. */
static size_t known_names(const Sheet *sheet, SheetRow row)
{
	size_t known = 0;
	for (size_t i = 0; i < row.cell_count; i++) {
		Str cell = str_trim(sheet->cells.at[row.first_cell + i]);
		known += metric_better(cell) || is_identity_field(cell);
	}
	return known;
}

static bool is_unit_row(const Sheet *sheet, size_t row)
{
	GridRow pair[2];
	if (row + 1 >= sheet->rows.n)
		return false;
	for (size_t i = 0; i < COUNT(pair); i++)
		pair[i] = (GridRow){sheet->cells.at + sheet->rows.at[row + i].first_cell,
		                    sheet->rows.at[row + i].cell_count, 0};
	Grid grid = {.rows = {pair, COUNT(pair), COUNT(pair)}};
	return take_unit_row(&grid).cell_count > 0;
}

/* A title with a comma, or "Date,2026-12-01", is as wide as a narrow table. It gives way to a row
 * below it that has no number, names more that is known, and stands right above numbers. */
static size_t pass_titles(const Sheet *sheet, size_t first)
{
	enum { MAX_TITLE_ROWS = 12 };
	size_t best = first;
	for (size_t i = first + 1; i + 1 < sheet->rows.n && i <= first + MAX_TITLE_ROWS; i++) {
		SheetRow row = sheet->rows.at[i], above = sheet->rows.at[best];
		if (numeric_cells(sheet, row) || is_unit_row(sheet, i) ||
		    filled_cells(sheet, row) < filled_cells(sheet, above) ||
		    !(numeric_cells(sheet, sheet->rows.at[i + 1]) || is_unit_row(sheet, i + 1)))
			continue;
		bool is_comment = str_starts(sheet->cells.at[above.first_cell], "#");
		size_t known = known_names(sheet, row), known_above = known_names(sheet, above);
		bool is_next = i == best + 1;
		if (known > known_above || (is_next && known == known_above && (known || is_comment)))
			best = i;
	}
	return best;
}

/* The first row that is about as full as the table is wide. Titles and notes above it have a cell
 * or two. */
static size_t first_full_row(const Sheet *sheet)
{
	size_t rows, width = usual_width(sheet, &rows), fullest = 0;
	for (size_t i = 0; i < sheet->rows.n && i < SAMPLE_ROWS; i++)
		if (sheet->rows.at[i].cell_count == width &&
		    filled_cells(sheet, sheet->rows.at[i]) > fullest)
			fullest = filled_cells(sheet, sheet->rows.at[i]);
	for (size_t i = 0; i < sheet->rows.n; i++) {
		SheetRow row = sheet->rows.at[i];
		size_t filled = filled_cells(sheet, row);
		bool is_comment =
		    str_starts(sheet->cells.at[row.first_cell], "# ") && row.cell_count != width;
		bool unnamed_index = filled + 1 == row.cell_count && !sheet->cells.at[row.first_cell].n;
		if (!is_comment && (filled * 2 > fullest || unnamed_index) &&
		    row.cell_count + 1 >= width - width / 4)
			return pass_titles(sheet, i);
	}
	return 0;
}

static bool stands_below(const Sheet *sheet, size_t row, size_t column)
{
	Str cell = sheet->cells.at[sheet->rows.at[row].first_cell + column];
	for (size_t i = row + 1; cell.n && i < size_min(sheet->rows.n, row + SAMPLE_ROWS); i++)
		if (column < sheet->rows.at[i].cell_count &&
		    str_eq(cell, sheet->cells.at[sheet->rows.at[i].first_cell + column]))
			return true;
	return false;
}

static size_t text_cells(const Sheet *sheet, SheetRow row)
{
	return filled_cells(sheet, row) - numeric_cells(sheet, row);
}

/* A header may have numbers too: round ones that rise, as in "threads,1,2,4", or whole ones above
 * fractions, as years are. */
static bool has_numbers_of_header(const Sheet *sheet, SheetRow row, SheetRow below)
{
	bool are_steps = true, are_whole = true, are_over_fractions = true;
	double previous = -INFINITY;
	for (size_t i = 0; i < row.cell_count; i++) {
		Quantity own, under;
		if (!read_number(sheet, row, i, &own))
			continue;
		are_steps &= is_round_number(own.value) && (own.value > previous || unit_is_set(&own.unit));
		are_whole &= own.value == floor(own.value);
		are_over_fractions &=
		    read_number(sheet, below, i, &under) && under.value != floor(under.value);
		previous = own.value;
	}
	return are_steps || (are_whole && are_over_fractions);
}

bool is_row_of_data(const Sheet *sheet, size_t row)
{
	if (row + 1 == sheet->rows.n)
		return false;
	SheetRow first = sheet->rows.at[row], second = sheet->rows.at[row + 1];
	GridColumn corner = plain_column(sheet->cells.at[first.first_cell]);
	if (!numeric_cells(sheet, first) || !corner.header.n ||
	    text_cells(sheet, first) != text_cells(sheet, second) ||
	    known_names(sheet, first) > known_names(sheet, second))
		return false;
	Quantity unused;
	for (size_t i = 0; i < first.cell_count; i++)
		if (!read_number(sheet, first, i, &unused) && stands_below(sheet, row, i))
			return true;
	return !is_derived_or_given(&corner) && !has_numbers_of_header(sheet, first, second);
}

size_t find_header(const Sheet *sheet)
{
	size_t row = first_full_row(sheet);
	/* Where there is no header, the shorter rows above are no titles. */
	return numeric_cells(sheet, sheet->rows.at[row]) && is_row_of_data(sheet, 0) ? 0 : row;
}
