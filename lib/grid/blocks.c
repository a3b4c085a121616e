#include "grid/blocks.h"

#include "base/arithmetic.h"
#include "grid/aligned.h"
#include "grid/labelled.h"
#include "units/grammar.h"

enum { MAX_TITLE_ROWS = 12 };

size_t usual_width(GridRows rows, size_t *count)
{
	size_t width = 1, sample = size_min(rows.n, SAMPLE_ROWS);
	*count = 0;
	for (size_t i = 0; i < sample; i++) {
		size_t alike = 0;
		for (size_t j = i; j < sample; j++)
			if (rows.at[j].n == rows.at[i].n)
				alike++;
		if (rows.at[i].n > 1 && alike > *count) {
			*count = alike;
			width = rows.at[i].n;
		}
	}
	return width;
}

/* Whether a word such as "time" stands above a number. */
static bool names_quantity(GridRows rows, size_t at)
{
	const GridRow *row = &rows.at[at];
	size_t below = at + 2 < rows.n && is_unit_row(row + 1, row + 2) ? at + 2 : at + 1;
	for (size_t i = 0; i < row->n && below < rows.n; i++)
		if (is_numeric_cell(grid_cell(&rows.at[below], i)) && row->cells[i].n &&
		    is_letter(*row->cells[i].p) && meaning_of(row->cells[i])->better)
			return true;
	return false;
}

static bool follows_gap(GridRows rows, size_t at)
{
	return at && rows.at[at].line > rows.at[at - 1].line + 1;
}

static bool is_words_above_numbers(GridRows rows, size_t at)
{
	return at + 1 < rows.n && filled_cells(&rows.at[at]) > 1 && !numeric_cells(&rows.at[at]) &&
	       numeric_cells(&rows.at[at + 1]);
}

static size_t first_full_row(GridRows rows)
{
	size_t count, width = usual_width(rows, &count), fullest = 0;
	for (size_t i = 0; i < size_min(rows.n, SAMPLE_ROWS); i++)
		if (rows.at[i].n == width)
			fullest = size_max(fullest, filled_cells(&rows.at[i]));
	for (size_t i = 0; i < rows.n; i++) {
		const GridRow *row = &rows.at[i];
		size_t filled = filled_cells(row);
		bool lacks_only_corner = filled + 1 == row->n && !row->cells[0].n;
		if ((filled * 2 > fullest || lacks_only_corner) && row->n + 1 >= width - width / 4)
			return i;
	}
	return 0;
}

/* A title with a comma is as wide as a narrow table, and gives way to a likelier header. */
size_t first_table_row(GridRows rows)
{
	size_t first = first_full_row(rows);
	if (names_quantity(rows, first))
		return first;
	for (size_t i = first + 1; i < size_min(rows.n, first + MAX_TITLE_ROWS); i++) {
		bool is_set_off = str_starts(rows.at[i - 1].cells[0], "# ") ||
		                  (follows_gap(rows, i) && !is_words_above_numbers(rows, first));
		if (is_words_above_numbers(rows, i) && !is_unit_row(&rows.at[i], &rows.at[i + 1]) &&
		    (is_set_off || names_quantity(rows, i)))
			return i;
	}
	return first;
}

/* A header may have whole numbers, as in "threads,1,2,4", but hardly one alone. */
static bool is_header(GridRows rows, size_t at)
{
	const GridRow *row = &rows.at[at];
	size_t numbers = numeric_cells(row);
	if (!numbers || !row->cells[0].n || names_quantity(rows, at))
		return true;
	for (size_t i = 0; i < row->n; i++) {
		Str cell = row->cells[i];
		bool is_clock = str_find(cell, ":") && strspn(cell.p, "0123456789:.") == cell.n;
		if ((is_numeric_cell(cell) || is_clock) && (!i || str_find(cell, ".")))
			return false;
	}
	return numbers > 1;
}

static bool is_title(const Grid *grid, const GridRow *row)
{
	return grid->header.n > 1 && row->cells[0].n && filled_cells(row) == 1;
}

/* As when a later run has one more column, or other things are compared. */
static bool is_like_header(const Grid *grid, GridRows rows, size_t at)
{
	const GridRow *row = &rows.at[at];
	size_t alike = 0;
	for (size_t i = 0; i < row->n; i++)
		if (row->cells[i].n && str_eq(row->cells[i], grid_cell(&grid->header, i)))
			alike++;
	bool has_its_corner = row->cells[0].n && str_eq(row->cells[0], grid->header.cells[0]) &&
	                      is_words_above_numbers(rows, at);
	return has_its_corner || (alike > 1 && 2 * alike > filled_cells(&grid->header));
}

/* Figures that stand around the table, as in "Build time: 12 s". They become one more row. */
typedef struct {
	LabelledValues values;
	size_t line; /* of the first; 0 if there is none */
} Summary;

/* False, with nothing taken, unless the row is a number under a label that has a direction. */
static bool summary_take(Summary *summary, const GridRow *row)
{
	Buf line = {0};
	for (size_t i = 0; i < row->n; i++)
		buf_printf(&line, "%.*s ", STR_ARG(row->cells[i]));
	LabelledValues found = {0};
	labelled_parse(&found, str_trim(buf_str(&line)));
	bool is_figure =
	    found.n == 1 && labelled_is_number(*found.at) &&
	    (meaning_of(found.at->label)->better || str_eq_nocase(found.at->label, STR("speedup")));
	if (is_figure) {
		PUSH(summary->values, (Labelled){str(keep(found.at->label)), str(keep(found.at->value))});
		summary->line = summary->line ? summary->line : row->line;
	}
	free(found.at);
	buf_release(&line);
	return is_figure;
}

static void add_summary(Document *document, Summary summary, Grid grid)
{
	grid.header = labelled_row(document, summary.values, true, summary.line);
	PUSH(grid.rows, labelled_row(document, summary.values, false, summary.line));
	document_add_grid(document, grid);
}

/* A program may space out its header by hand, and put tabs between its numbers. */
static bool cut_at_gaps(Document *document, GridRow *row, size_t width)
{
	GridRows cut = row->n == 1 ? aligned_rows(document, row->cells[0], "  ", true) : (GridRows){0};
	bool fits = cut.n == 1 && cut.at->n == width;
	if (fits)
		*row = (GridRow){cut.at->cells, width, row->line};
	free(cut.at);
	return fits;
}

static Grid first_block(Document *document, GridRows rows, const Grid *model, Summary *summary,
                        size_t *next)
{
	Grid grid = *model;
	size_t first = first_table_row(rows);
	if (first && !is_header(rows, first) &&
	    cut_at_gaps(document, &rows.at[first - 1], rows.at[first].n))
		first--;
	grid.header = rows.at[first];
	*next = first + 1;
	if (!is_header(rows, first)) {
		while (first && rows.at[first - 1].n > 1 && numeric_cells(&rows.at[first - 1]))
			first--;
		warn_at((Place){document->file, grid.header.line},
		        "there is no header, so the fields are column_1, column_2 and so on");
		size_t count, width = size_max(usual_width(rows, &count), grid.header.n);
		for (size_t i = 0; i < width; i++)
			document_add_cell(document, STR(""), grid.header.line);
		grid.header = document_end_row(document, grid.header.line);
		*next = first;
	}
	for (size_t i = 0; i < first && i < MAX_CAPTIONS; i++)
		grid.captions[i] = rows.at[first - 1 - i].cells[0];
	size_t left_out = 0;
	for (size_t i = 0; i < first; i++)
		left_out += summary_take(summary, &rows.at[i]) ? 0 : 1;
	if (left_out)
		inform("%s: the table starts on line %zu; left out %zu row%s above it", document->file,
		       grid.header.line, left_out, plural(left_out));
	return grid;
}

/* Ends `grid`, and starts the next. Only now do titles have something to tell apart. */
static void next_block(Document *document, Grid *grid, Str title, GridRow header)
{
	Grid next = {.kind = grid->kind, .separator = grid->separator, .header = header};
	next.heading = next.captions[0] = title;
	memcpy(next.captions + 1, grid->captions, (MAX_CAPTIONS - 1) * sizeof *next.captions);
	if (!grid->heading.n)
		grid->heading = grid->captions[0];
	if (grid->rows.n)
		document_add_grid(document, *grid);
	*grid = next;
}

/* As in a sheet that starts at B2, or in lines that start with a bar. */
static void drop_empty_margin(GridRows rows)
{
	size_t margin = rows.at->n;
	for (size_t i = 0; i < rows.n && margin; i++)
		for (size_t column = 0; column < size_min(margin, rows.at[i].n); column++)
			if (rows.at[i].cells[column].n)
				margin = column;
	for (size_t i = 0; i < rows.n && margin; i++) {
		rows.at[i].cells += margin;
		rows.at[i].n -= margin;
	}
}

/* With no digit it can hide no result. */
static void take_lone_line(Document *document, Summary *summary, const GridRow *row)
{
	if (summary_take(summary, row))
		return;
	const char *why =
	    keepf("left out a line with no separator: '%.*s'", STR_ARG(str_excerpt(row->cells[0])));
	if (strpbrk(row->cells[0].p, "0123456789"))
		document_leave_out(document, row->line, why);
	else
		warn_at((Place){document->file, row->line}, "%s", why);
}

/* As a slip of the hand leaves one in a spreadsheet, under no header. */
static bool is_stray_word(const Grid *grid, const GridRow *row)
{
	for (size_t i = 0; i < row->n; i++)
		if (row->cells[i].n &&
		    (!i || grid_cell(&grid->header, i).n || !is_letter(*row->cells[i].p)))
			return false;
	return filled_cells(&grid->header) > 0;
}

void add_blocks(Document *document, GridRows rows, const Grid *model)
{
	if (!rows.n)
		return;
	drop_empty_margin(rows);
	size_t at;
	Summary summary = {0};
	PUSH(summary.values, (Labelled){STR("name"), STR("(summary)")});
	Grid grid = first_block(document, rows, model, &summary, &at);
	/* "Read,," right under the header opens a group. Further down, it is a test with no result. */
	bool has_groups = at + 1 < rows.n && is_title(&grid, &rows.at[at]) &&
	                  !str_eq(rows.at[at].cells[0], rows.at[at + 1].cells[0]);
	/* Text that is lined up for people may have a title above each run of rows, as above the first.
	 */
	bool has_titles = grid.separator == ' ' && grid.captions[0].n;
	for (; at < rows.n; at++) {
		const GridRow *row = &rows.at[at];
		/* Right above a row or a header, "Threads: 8" is its title. */
		bool may_title = at + 1 < rows.n && row[1].n >= size_min(grid.header.n, 3);
		if (row->n < size_min(grid.header.n, 3) && !may_title && summary_take(&summary, row))
			continue;
		bool is_set_off = follows_gap(rows, at) && grid.rows.n;
		bool titles_table = is_title(&grid, row) && at + 1 < rows.n &&
		                    ((same_cells(row + 1, &grid.header) && (is_set_off || row->n == 1)) ||
		                     (is_set_off && is_words_above_numbers(rows, at + 1)));
		if (titles_table)
			next_block(document, &grid, row->cells[0], rows.at[++at]);
		else if (is_title(&grid, row) &&
		         (has_groups || (has_titles && row->n == 1 && at + 1 < rows.n)))
			next_block(document, &grid, row->cells[0], grid.header);
		else if (!same_cells(row, &grid.header) && !numeric_cells(row) &&
		         (is_like_header(&grid, rows, at) || (is_set_off && names_quantity(rows, at))))
			next_block(document, &grid, STR(""), *row);
		else if (row->n == 1 && grid.header.n > 1)
			take_lone_line(document, &summary, row);
		else if (!is_stray_word(&grid, row))
			PUSH(grid.rows, *row);
	}
	document_add_grid(document, grid);
	if (summary.line)
		add_summary(document, summary, (Grid){.kind = model->kind, .separator = model->separator});
	free(summary.values.at);
	free(rows.at);
}
