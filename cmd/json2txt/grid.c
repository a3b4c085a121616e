#include "grid.h"

#include "base/utf8.h"
#include "io/output.h"
#include "report/figure.h"

enum { NOTE_INDENT = 2 };

static Str take_text(TextGrid *grid)
{
	grid->visible.n = 0;
	add_visible(&grid->visible, buf_str(&grid->cell));
	grid->cell.n = 0;
	return arena_copy(&grid->text, buf_str(&grid->visible));
}

void grid_add_column(TextGrid *grid, Str title, ColumnKind kind, Need need)
{
	buf_add(&grid->cell, title);
	Str visible = take_text(grid);
	PUSH(grid->columns, (TextColumn){.title = visible, .kind = kind, .need = need});
}

static void add_cell(TextGrid *grid, LineKind kind, TextInk ink)
{
	if (!grid->next_column)
		PUSH(grid->lines, (Line){kind, grid->cells.n});
	Str text = take_text(grid);
	PUSH(grid->cells, (TextCell){text, ink});
}

void grid_end_cell(TextGrid *grid, TextInk ink)
{
	add_cell(grid, LINE_ROW, ink);
	TextColumn *column = &grid->columns.at[grid->next_column];
	size_t width = utf8_width(LAST(grid->cells).text);
	if (width > column->widest)
		column->widest = width;
	grid->next_column = (grid->next_column + 1) % grid->columns.n;
}

void grid_end_figure(TextGrid *grid, TextInk ink)
{
	spell_units(&grid->cell);
	grid_end_cell(grid, ink);
}

void grid_end_heading(TextGrid *grid, TextInk ink)
{
	add_cell(grid, LINE_HEADING, ink);
}

void grid_end_note(TextGrid *grid, TextInk ink)
{
	add_cell(grid, LINE_NOTE, ink);
}

void grid_add_text(TextGrid *grid, Str text, TextInk ink)
{
	buf_add(&grid->cell, text);
	grid_end_cell(grid, ink);
}

void grid_add_figure(TextGrid *grid, Str metric, double value, int digits, TextInk ink)
{
	add_figure(&grid->cell, metric, value, digits);
	grid_end_figure(grid, ink);
}

static void add_fitted(Buf *out, const TextColumn *column, TextCell cell)
{
	size_t width = utf8_width(cell.text);
	const char *ellipsis = "";
	if (width > column->width) {
		ellipsis = glyph("…", "~");
		cell.text = start_within(cell.text, column->width - 1);
		width = utf8_width(cell.text) + 1;
	}
	size_t before = column->kind == COLUMN_NUMBER ? column->width - width : 0;
	buf_repeat(out, ' ', before);
	add_inked(out, cell.text, cell.ink);
	buf_puts(out, ellipsis);
	buf_repeat(out, ' ', column->width - width - before + COLUMN_GAP);
}

static void end_line(Buf *line)
{
	while (line->n && line->p[line->n - 1] == ' ')
		line->n--;
	if (!line->n)
		return;
	buf_add(output(), buf_str(line));
	buf_char(output(), '\n');
	output_commit();
	line->n = 0;
}

static void write_row(TextGrid *grid, const TextCell *cells, bool is_titles)
{
	Buf *line = &grid->cell;
	bool labels_above = grid->is_stacked || (!is_titles && !grid_labels_fit(grid, cells));
	for (size_t i = 0; labels_above && i < grid->columns.n; i++) {
		if (grid->columns.at[i].kind == COLUMN_LABEL && cells[i].text.n) {
			buf_separate(line, "  ");
			buf_add(line, cells[i].text);
		}
	}
	write_wrapped(buf_str(line), 0, is_titles ? INK_FAINT : INK_PLAIN);
	line->n = 0;
	buf_repeat(line, ' ', grid->is_stacked ? STACKED_INDENT : 0);
	for (size_t i = 0; i < grid->columns.n; i++) {
		const TextColumn *column = &grid->columns.at[i];
		bool is_above = labels_above && column->kind == COLUMN_LABEL;
		if (column->width)
			add_fitted(line, column, is_above ? (TextCell){STR(""), INK_PLAIN} : cells[i]);
	}
	end_line(line);
}

static void write_titles(TextGrid *grid)
{
	TextCell *titles = xcalloc(grid->columns.n, sizeof *titles);
	for (size_t i = 0; i < grid->columns.n; i++)
		titles[i] =
		    (TextCell){grid->columns.at[i].widest ? grid->columns.at[i].title : STR(""), INK_FAINT};
	write_row(grid, titles, true);
	free(titles);
}

void grid_write(TextGrid *grid)
{
	grid_fit(grid);
	if (grid->lines.n)
		write_titles(grid);
	for (size_t i = 0; i < grid->lines.n; i++) {
		LineKind kind = grid->lines.at[i].kind;
		const TextCell *cells = &grid->cells.at[grid->lines.at[i].first_cell];
		if (kind == LINE_HEADING && i)
			write_blank_line();
		if (kind == LINE_ROW)
			write_row(grid, cells, false);
		else
			write_wrapped(cells->text, kind == LINE_NOTE ? NOTE_INDENT : 0, cells->ink);
	}
}

void grid_release(TextGrid *grid)
{
	free(grid->columns.at);
	free(grid->lines.at);
	free(grid->cells.at);
	buf_release(&grid->cell);
	buf_release(&grid->visible);
	arena_release(&grid->text);
	*grid = (TextGrid){0};
}

void grid_add_line(TextGrid *grid, LineKind kind, Str text, TextInk ink)
{
	buf_add(&grid->cell, text);
	if (text.n)
		add_cell(grid, kind, ink);
}
