#include "grid/grid.h"

#include "base/map.h"
#include "ndjson/scan.h"
#include "text/quantity.h"

size_t column_called(const Grid *grid, Words names)
{
	for (size_t i = 0; i < grid->header.n; i++)
		if (is_one_of(grid->header.cells[i], names))
			return i;
	return NOT_FOUND;
}

size_t filled_cells(const GridRow *row)
{
	size_t filled = 0;
	for (size_t i = 0; i < row->n; i++)
		if (row->cells[i].n)
			filled++;
	return filled;
}

bool same_cells(const GridRow *a, const GridRow *b)
{
	for (size_t i = 0; i < a->n || i < b->n; i++)
		if (!str_eq_nocase(grid_cell(a, i), grid_cell(b, i)))
			return false;
	return true;
}

bool is_numeric_cell(Str cell)
{
	Quantity unused;
	return quantity_parse(&unused, cell, DECIMAL_POINT) ||
	       quantity_parse(&unused, cell, DECIMAL_COMMA);
}

size_t numeric_cells(const GridRow *row)
{
	size_t numeric = 0;
	for (size_t i = 0; i < row->n; i++)
		if (is_numeric_cell(row->cells[i]))
			numeric++;
	return numeric;
}

const GridRow *first_row_with_number(const Grid *grid)
{
	for (const GridRow *row = grid->rows.at; row < END(grid->rows); row++)
		if (numeric_cells(row))
			return row;
	return NULL;
}

const char *warn_of_width(const Grid *grid, const GridRow *row)
{
	size_t named = grid->header.n;
	while (named > row->n && !grid->header.cells[named - 1].n)
		named--;
	if (!is_written_out(grid) || row->n == named || (row->n > named && grid->kind == GRID_SHEET))
		return NULL;
	const char *caution =
	    keepf("the row has %zu cell%s and the header %zu; %s", row->n, plural(row->n), named,
	          row->n < named ? "reading them from the left" : "the extra ones are left out");
	warn_at((Place){grid->file, row->line}, "%s", caution);
	return caution;
}

void document_add_cell(Document *document, Str text, size_t line)
{
	if (document->row.n == MAX_FIELDS)
		die_at((Place){document->file, line}, "more columns than the limit of %d", MAX_FIELDS);
	Str cell = arena_copy(&document->text, str_trim(text));
	PUSH(document->row, cell);
}

GridRow document_end_row(Document *document, size_t line)
{
	size_t count = document->row.n;
	PUSH(document->cell_arrays, xcopy(document->row.at, count, sizeof(Str)));
	document->row.n = 0;
	return (GridRow){LAST(document->cell_arrays), count, line};
}

void document_leave_out(Document *document, size_t line, const char *why)
{
	warn_at((Place){document->file, line}, "%s", why);
	if (!document->caution)
		document->caution = keepf("%s:%zu: %s", document->file, line, why);
}

void document_release(Document *document)
{
	for (size_t i = 0; i < document->grids.n; i++)
		free(document->grids.at[i].rows.at);
	for (size_t i = 0; i < document->cell_arrays.n; i++)
		free(document->cell_arrays.at[i]);
	free(document->grids.at);
	free(document->cell_arrays.at);
	free(document->row.at);
	arena_release(&document->text);
	*document = (Document){.file = document->file};
}
