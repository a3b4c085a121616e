#include "page/lines.h"

enum { MAX_LINE = 1 << 20, MAX_MARKERS = 100, MAX_BRACKETS = 20000, MAX_REREAD = 16 << 20 };
/* The parser takes some hundreds of bytes for each line, however short. */
enum { MAX_LINES = 1000000 };

static Str without_quote_marks(Str line)
{
	for (line = str_trim(line); str_take(&line, ">");)
		line = str_trim(line);
	return line;
}

size_t count_cells(Str line)
{
	line = without_quote_marks(line);
	str_take(&line, "|");
	size_t cells = 1;
	for (size_t i = 0; i + 1 < line.n; i++)
		cells += line.p[i] == '|' && (!i || line.p[i - 1] != '\\');
	return cells;
}

bool is_delimiter_row(Str line)
{
	line = without_quote_marks(line);
	for (size_t i = 0; i < line.n; i++)
		if (!strchr("|:- \t", line.p[i]))
			return false;
	return str_find(line, "-") && (str_find(line, "|") || str_find(line, ":"));
}

/* Quote and list markers at the start of the line: each is a level of nesting. */
static size_t count_markers(Str line)
{
	size_t markers = 0;
	for (size_t i = 0; i + 1 < line.n && (strchr(">-+*.) \t", line.p[i]) || is_digit(line.p[i]));
	     i++)
		markers += line.p[i] == '>' || (strchr("-+*.)", line.p[i]) && is_space(line.p[i + 1]));
	return markers;
}

/* The parser's costs: it pads each row to the table's width, and rereads a paragraph at each
 * delimiter row. */
typedef struct {
	size_t block_bytes, columns, cells, reread;
} Work;

static void account(Work *work, const PageLine *line, Place place)
{
	if (place.line > MAX_LINES)
		die_at(place, "more lines than the limit of %d", MAX_LINES);
	if (line->text.n > MAX_LINE)
		die_at(place, "the line is longer than the limit of %d MB", MAX_LINE >> 20);
	if (!line->is_delimiter && count_markers(line->text) > MAX_MARKERS)
		die_at(place, "nested deeper than the limit of %d", MAX_MARKERS);
	if (line->text.n > MAX_BRACKETS &&
	    str_count(line->text, '[') + str_count(line->text, '<') > MAX_BRACKETS)
		die_at(place, "more brackets on a line than the limit of %d", MAX_BRACKETS);
	if (!str_trim(line->text).n)
		work->block_bytes = work->columns = 0;
	size_t columns = line->is_delimiter || work->columns ? count_cells(line->text) : 0;
	if (line->is_delimiter) {
		work->reread += work->block_bytes;
		work->columns = columns > work->columns ? columns : work->columns;
	}
	work->block_bytes += line->text.n;
	work->cells += work->columns;
	if (columns > MAX_COLUMNS || work->cells > MAX_CELLS)
		die_at(place, "past the limit of %d columns or %d cells", MAX_COLUMNS, MAX_CELLS);
	if (work->reread > MAX_REREAD)
		die_at(place,
		       "past the limit of delimiter rows in one paragraph; put blank lines between tables");
}

PageLines split_lines(const char *name, Str text)
{
	PageLines lines = {0};
	Work work = {0};
	while (text.n) {
		Str line = str_cut_line(&text);
		PUSH(lines, (PageLine){line, is_delimiter_row(line), false});
		account(&work, &LAST(lines), (Place){name, lines.n});
	}
	return lines;
}
