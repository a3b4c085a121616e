/* Gives every grid one header: a copy of it further down goes, and a row of units joins it. */
#include "text/header.h"
#include "grid/grid.h"
#include "text/quantity.h"

static void drop_repeated_headers(Grid *grid)
{
	size_t kept = 0;
	for (size_t i = 0; i < grid->rows.n; i++)
		if (!same_cells(&grid->rows.at[i], &grid->header))
			grid->rows.at[kept++] = grid->rows.at[i];
	grid->rows.n = kept;
}

static Str without_brackets(Str cell)
{
	Str base, inside;
	return split_bracket(cell, &base, &inside) && !base.n ? inside : cell;
}

bool is_unit_row(const GridRow *row, const GridRow *below)
{
	bool has_unit = false;
	for (size_t i = 0; i < row->n; i++) {
		Str cell = without_brackets(row->cells[i]);
		Unit unit;
		if (is_numeric_cell(grid_cell(below, i)) && unit_parse(&unit, cell))
			has_unit = true;
		else if (is_numeric_cell(cell) && !str_is(cell, "1"))
			return false;
	}
	return has_unit;
}

static void join_unit_row(Document *document, Grid *grid)
{
	for (size_t i = 0; i < grid->header.n; i++) {
		Str header = grid->header.cells[i], label = header, unused;
		Str text = without_brackets(grid_cell(grid->rows.at, i));
		Unit unit;
		if (unit_parse(&unit, text) && !take_unit(&label, &unused) && !str_eq_nocase(header, text))
			header = str(keepf("%.*s (%.*s)", STR_ARG(header), STR_ARG(text)));
		document_add_cell(document, header, grid->header.line);
	}
	grid->header = document_end_row(document, grid->header.line);
	memmove(grid->rows.at, grid->rows.at + 1, --grid->rows.n * sizeof *grid->rows.at);
}

/* A workbook saves no empty cells, so its header may end before a column of numbers does. */
static void widen_header(Document *document, Grid *grid)
{
	size_t width = grid->header.n;
	for (const GridRow *row = grid->rows.at; row < END(grid->rows); row++)
		for (size_t i = width; i < row->n; i++)
			width = is_numeric_cell(row->cells[i]) ? i + 1 : width;
	for (size_t i = 0; i < width; i++)
		PUSH(document->row, grid_cell(&grid->header, i));
	grid->header = document_end_row(document, grid->header.line);
}

void document_add_grid(Document *document, Grid grid)
{
	grid.file = document->file;
	drop_repeated_headers(&grid);
	if (grid.kind == GRID_WORKBOOK)
		widen_header(document, &grid);
	if (grid.rows.n > 1 && is_unit_row(&grid.rows.at[0], &grid.rows.at[1]))
		join_unit_row(document, &grid);
	PUSH(document->grids, grid);
}
