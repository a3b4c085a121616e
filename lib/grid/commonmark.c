#include "grid/commonmark.h"

#include <cmark-gfm-core-extensions.h>

enum { MAX_LINE = 1 << 20, MAX_MARKERS = 100, MAX_BRACKETS = 20000, MAX_REREAD = 16 << 20 };
/* The parser takes some hundreds of bytes for each line, however short. */
enum { MAX_LINES = 1000000 };

static Str without_quote_marks(Str line)
{
	for (line = str_trim(line); str_take(&line, ">");)
		line = str_trim(line);
	return line;
}

size_t written_cells(Str line)
{
	line = without_quote_marks(line);
	str_take(&line, "|");
	size_t cells = 1;
	for (size_t i = 0; i + 1 < line.n; i++)
		if (line.p[i] == '|' && (!i || line.p[i - 1] != '\\'))
			cells++;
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
		if (line.p[i] == '>' || (strchr("-+*.)", line.p[i]) && is_space(line.p[i + 1])))
			markers++;
	return markers;
}

/* The parser's costs: it pads each row to the table's width, and rereads a paragraph at each
 * delimiter row. */
typedef struct {
	size_t block_bytes, columns, cells, reread;
} Work;

static void account(Work *work, Str line, Place place)
{
	bool is_delimiter = is_delimiter_row(line);
	if (place.line > MAX_LINES)
		die_at(place, "more lines than the limit of %d", MAX_LINES);
	if (line.n > MAX_LINE)
		die_at(place, "the line is longer than the limit of %d MB", MAX_LINE >> 20);
	if (!is_delimiter && count_markers(line) > MAX_MARKERS)
		die_at(place, "nested deeper than the limit of %d", MAX_MARKERS);
	if (line.n > MAX_BRACKETS && str_count(line, '[') + str_count(line, '<') > MAX_BRACKETS)
		die_at(place, "more brackets on a line than the limit of %d", MAX_BRACKETS);
	if (!str_trim(line).n)
		work->block_bytes = work->columns = 0;
	size_t columns = is_delimiter || work->columns ? written_cells(line) : 0;
	if (is_delimiter) {
		work->reread += work->block_bytes;
		work->columns = columns > work->columns ? columns : work->columns;
	}
	work->block_bytes += line.n;
	work->cells += work->columns;
	if (columns > MAX_PAGE_COLUMNS || work->cells > MAX_PAGE_CELLS)
		die_at(place, "past the limit of %d columns or %d cells", MAX_PAGE_COLUMNS, MAX_PAGE_CELLS);
	if (work->reread > MAX_REREAD)
		die_at(place,
		       "past the limit of delimiter rows in one paragraph; put blank lines between tables");
}

cmark_node *commonmark_parse(const char *file, Str text)
{
	Work work = {0};
	Place place = {file, 1};
	for (Str rest = text; rest.n; place.line++)
		account(&work, str_cut_line(&rest), place);
	cmark_gfm_core_extensions_ensure_registered();
	cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
	cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
	cmark_parser_feed(parser, text.p, text.n);
	cmark_node *root = cmark_parser_finish(parser);
	cmark_parser_free(parser);
	return root;
}

bool is_fenced_code(cmark_node *node)
{
	int length, offset;
	char fence;
	return cmark_node_get_fenced(node, &length, &offset, &fence);
}
