#include "grid.h"

#include "base/arithmetic.h"
#include "base/utf8.h"
#include "io/output.h"

enum { NOTE_INDENT = 2 };

static Str keep_visible(TextGrid *grid, Str text)
{
	grid->scratch.n = 0;
	add_visible(&grid->scratch, text);
	return arena_copy(&grid->text, buf_str(&grid->scratch));
}

void grid_add_column(TextGrid *grid, Str title, ColumnKind kind, Need need)
{
	Str visible = keep_visible(grid, title);
	PUSH(grid->columns, (TextColumn){.title = visible, .kind = kind, .need = need});
}

static void add_cell(TextGrid *grid, LineKind kind, Str text, TextInk ink)
{
	if (!grid->next_column)
		PUSH(grid->lines, (Line){kind, grid->cells.n});
	Str visible = keep_visible(grid, text);
	PUSH(grid->cells, (TextCell){visible, ink});
}

void grid_add_text(TextGrid *grid, Str text, TextInk ink)
{
	add_cell(grid, LINE_ROW, text, ink);
	TextColumn *column = &grid->columns.at[grid->next_column];
	column->widest = size_max(column->widest, utf8_width(LAST(grid->cells).text));
	grid->next_column = (grid->next_column + 1) % grid->columns.n;
}

void grid_add_line(TextGrid *grid, LineKind kind, Str text, TextInk ink)
{
	if (text.n)
		add_cell(grid, kind, text, ink);
}

static void add_fitted(Buf *out, const TextColumn *column, TextCell cell, bool is_title)
{
	size_t width = utf8_width(cell.text);
	const char *ellipsis = "";
	if (width > column->width) {
		ellipsis = glyph("…", "~");
		cell.text = start_within(cell.text, column->width - 1);
		width = utf8_width(cell.text) + 1;
	}
	size_t before = column->kind == COLUMN_NUMBER ? column->width - width : 0;
	if (is_title && column->kind == COLUMN_PICTURE)
		before = (column->width - width) / 2;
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
	Buf *line = &grid->scratch;
	line->n = 0;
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
			add_fitted(line, column, is_above ? (TextCell){STR(""), INK_PLAIN} : cells[i],
			           is_titles);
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
	buf_release(&grid->scratch);
	arena_release(&grid->text);
}
