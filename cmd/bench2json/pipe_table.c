/* The rows of a Markdown table that a program printed, perhaps amid its other output. */
#include "format.h"

static const struct {
	const char *written, *meant;
} escapes[] = {{"&#39;", "'"}, {"&quot;", "\""}, {"&lt;", "<"},   {"&gt;", ">"},
               {"&amp;", "&"}, {"\\|", "|"},     {"&#181;", "µ"}, {"&#160;", " "}};

static Str without_emphasis(Str cell)
{
	while (cell.n > 1 && (*cell.p == '*' || *cell.p == '`') && cell.p[cell.n - 1] == *cell.p)
		cell = (Str){cell.p + 1, cell.n - 2};
	return str_trim(cell);
}

static Str take_cell(Str *line, Arena *text)
{
	static Buf cell;
	cell.n = 0;
	while (line->n && !str_take(line, "|")) {
		size_t i = 0;
		while (i < COUNT(escapes) && !str_take(line, escapes[i].written))
			i++;
		if (i < COUNT(escapes)) {
			buf_puts(&cell, escapes[i].meant);
		} else {
			buf_char(&cell, *line->p);
			*line = str_skip(*line, 1);
		}
	}
	return arena_copy(text, without_emphasis(str_trim(buf_str(&cell))));
}

bool add_pipe_cells(PipeCells *cells, Str line, Arena *text)
{
	bool has_text = false;
	line = str_trim(line);
	str_take(&line, "|");
	while (line.n) {
		Str cell = take_cell(&line, text);
		has_text |= cell.n > 0;
		PUSH(*cells, cell);
	}
	return has_text;
}
