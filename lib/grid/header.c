/*
 * Gives every grid one header and one value a cell. A header that is repeated further down goes, a
 * row of units joins the header, and a column such as "p50 / p99" becomes two.
 */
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

/* The "p50 / p99" of "Latency p50 / p99 (ms)"; empty if the header lists no statistics. */
static Str listed_statistics(Str header)
{
	Terms terms;
	if (!str_find(header, "/") || !terms_split(&terms, header))
		return STR("");
	size_t first = 0;
	while (first + 1 < terms.n && terms.at[first + 1].kind != TERM_PER)
		first++;
	size_t last = first;
	while (last + 2 < terms.n && str_is(terms.at[last + 1].text, "/") &&
	       is_statistic(&terms.at[last]) && is_statistic(&terms.at[last + 2]))
		last += 2;
	return last > first ? str_between(terms.at[first].text.p, str_end(terms.at[last].text))
	                    : STR("");
}

/* Adds a cell for each part of `list`, with the text that stands around the list in `whole`. */
static void add_parts(Document *document, Str whole, Str list, size_t parts, size_t line)
{
	Str before = str_between(whole.p, list.p), after = str_between(str_end(list), str_end(whole));
	bool is_list = str_count(list, '/') + 1 == parts;
	Buf cell = {0};
	for (; parts; parts--) {
		Str part = is_list ? str_trim(str_cut(&list, '/')) : list;
		cell.n = 0;
		buf_printf(&cell, "%.*s%.*s%.*s", STR_ARG(before), STR_ARG(part), STR_ARG(after));
		document_add_cell(document, buf_str(&cell), line);
	}
	buf_release(&cell);
}

/* In "1.2 / 1.7 ms" the unit holds for both numbers, and in "900 us / 1.7 ms" it does not. */
static Str listed_numbers(Str cell)
{
	Str rest = cell;
	const char *space = str_last(cell, ' ');
	bool shares_unit = is_written_number(str_trim(str_cut(&rest, '/')), DECIMAL_POINT) && space &&
	                   !is_digit(space[1]);
	return shares_unit ? str_between(cell.p, space) : cell;
}

static GridRow split_row(Document *document, const GridRow *header, const GridRow *row)
{
	for (size_t i = 0; i < row->n; i++) {
		Str cell = row->cells[i], statistics = listed_statistics(grid_cell(header, i));
		add_parts(document, cell, row == header && statistics.n ? statistics : listed_numbers(cell),
		          str_count(statistics, '/') + 1, row->line);
	}
	return document_end_row(document, row->line);
}

static void split_listed_statistics(Document *document, Grid *grid)
{
	bool has_list = false;
	for (size_t i = 0; i < grid->header.n; i++)
		has_list |= listed_statistics(grid->header.cells[i]).n > 0;
	if (!has_list)
		return;
	for (size_t i = 0; i < grid->rows.n; i++)
		grid->rows.at[i] = split_row(document, &grid->header, &grid->rows.at[i]);
	grid->header = split_row(document, &grid->header, &grid->header);
}

void document_add_grid(Document *document, Grid grid)
{
	grid.file = document->file;
	drop_repeated_headers(&grid);
	if (grid.rows.n > 1 && is_unit_row(&grid.rows.at[0], &grid.rows.at[1]))
		join_unit_row(document, &grid);
	split_listed_statistics(document, &grid);
	PUSH(document->grids, grid);
}
