/* Markdown tables that a program printed, perhaps amid its other output. */
#include "format.h"
#include "grid/commonmark.h"

static void restore_line(GridRow *row, Sizes numbers)
{
	if (row->line && row->line <= numbers.n)
		row->line = numbers.at[row->line - 1];
}

/* llama-bench sets its cells apart with blanks, and leaves the bar in a pattern (a|b) bare. */
static void add_row(Buf *text, Str line, size_t bars)
{
	bool has_extra = str_count(line, '|') > bars;
	for (size_t i = 0; i < line.n; i++) {
		bool is_inside =
		    i && i + 1 < line.n && !strchr(" \\", line.p[i - 1]) && line.p[i + 1] != ' ';
		if (has_extra && line.p[i] == '|' && is_inside)
			buf_char(text, '\\');
		buf_char(text, line.p[i]);
	}
}

/* The parser gets only the lines of tables, since a log may have others between two rows. */
Document printed_tables(Input *input)
{
	Document document = {.file = input->path};
	Buf text = {0};
	size_t bars = 0;
	Sizes numbers = {0}; /* of those lines in the input */
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line);
		bool is_header = str_find(line, "|") && is_delimiter_row(peek_line(&at));
		bool follows_row = numbers.n && LAST(numbers) + 1 == at.number;
		if (!is_header &&
		    !(numbers.n && (follows_row ? str_find(line, "|") != NULL : str_starts(line, "|"))))
			continue;
		if (is_header) {
			bars = str_count(line, '|');
			buf_char(&text, '\n');
			PUSH(numbers, at.number);
		}
		/* Extra cells mark a last row that may be cut off. */
		bool is_cut = is_open_end(&at) && !str_ends(line, "|");
		buf_puts(&text, str_starts(line, "|") ? "" : "|");
		add_row(&text, line, bars);
		buf_puts(&text, is_cut ? "||||\n" : "\n");
		PUSH(numbers, at.number);
	}
	read_page(&document, buf_str(&text));
	for (Grid *grid = document.grids.at; grid < END(document.grids); grid++) {
		restore_line(&grid->header, numbers);
		for (size_t i = 0; i < grid->rows.n; i++)
			restore_line(&grid->rows.at[i], numbers);
	}
	free(numbers.at);
	buf_release(&text);
	return document;
}

void require_whole_row(const Grid *grid, const GridRow *row)
{
	if (row->n != grid->header.n)
		die_at((Place){grid->file, row->line},
		       "the row does not have the header's %zu cells; is the file cut off?",
		       grid->header.n);
}
