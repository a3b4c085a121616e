#include "grid/aligned.h"

#include "base/arithmetic.h"
#include "base/utf8.h"
#include "grid/blocks.h"
#include "text/numeral.h"
#include "units/unit.h"

/* A longer line is not for people to read, and its columns would be slow to find. */
enum { WIDEST_HEADER = 1000 };

static bool has_only_strokes(Str text)
{
	while (text.n) {
		bool is_box_drawing = str_starts(text, "\xe2\x94") || str_starts(text, "\xe2\x95");
		if (!is_box_drawing && !strchr("-=+:| ", *text.p))
			return false;
		text = str_skip(text, is_box_drawing ? strlen("─") : 1);
	}
	return true;
}

void add_unless_rule(GridRows *rows, GridRow row)
{
	size_t length = 0, i = 0;
	for (; i < row.n && has_only_strokes(row.cells[i]); i++)
		length += utf8_width(row.cells[i]);
	if (i < row.n || (length && length < strlen("---")))
		PUSH(*rows, row);
}

static Str take_cell(Str *line, const char *separator)
{
	if (*separator == ' ')
		*line = str_trim(*line);
	const char *end = str_find(*line, separator);
	Str cell = end ? str_between(line->p, end) : *line;
	*line = str_skip(*line, end ? cell.n + strlen(separator) : cell.n);
	return cell;
}

static size_t count_cells(Str line, const char *separator)
{
	size_t count = 0;
	for (; str_trim(line).n; count++)
		take_cell(&line, separator);
	return count;
}

static bool has_number(Str line)
{
	for (Str word; (word = take_cell(&line, " ")).n;)
		if (!is_letter(*word.p) &&
		    (is_written_number(word, DECIMAL_POINT) || is_numeric_cell(word)))
			return true;
	return false;
}

static bool has_text(Str line, size_t from, size_t to)
{
	for (; from < size_min(to, line.n); from++)
		if (line.p[from] != ' ')
			return true;
	return false;
}

static size_t indent_of(Str line)
{
	return (size_t)(str_trim(line).p - line.p);
}

/* With a byte for each character, so that "µs" moves no column. */
static Str in_columns(Arena *arena, Str line)
{
	static Buf narrow;
	narrow.n = 0;
	for (size_t i = 0; i < line.n; i++)
		if (!utf8_continues(line.p[i]))
			buf_char(&narrow, (char)(is_ascii(line.p[i]) ? line.p[i] : 'u'));
	return narrow.n == line.n ? line : arena_copy(arena, buf_str(&narrow));
}

/* A line of words, and the first lines with numbers under it. */
typedef struct {
	Str header, body[SAMPLE_ROWS];
	size_t n;
} Lines;

static Lines lines_from(Arena *arena, Str header, Str below)
{
	Lines lines = {.header = in_columns(arena, header)};
	while (below.n && lines.n < SAMPLE_ROWS) {
		Str line = str_cut_line(&below);
		if (has_number(line) && !str_starts(line, "#"))
			lines.body[lines.n++] = in_columns(arena, line);
		else if (!str_trim(line).n ||
		         (!has_only_strokes(line) && has_text(line, indent_of(header), line.n)))
			break; /* but not at a rule, or at the name that pandas gives the rows */
	}
	/* A title has fewer words than a row has cells. */
	if (lines.n && count_cells(header, " ") + 1 < count_cells(lines.body[0], "  "))
		lines.n = 0;
	return lines;
}

static size_t count_with_text(const Lines *lines, size_t from, size_t to)
{
	size_t count = 0;
	for (size_t i = 0; i < lines->n; i++)
		count += has_text(lines->body[i], from, to) ? 1 : 0;
	return count;
}

static size_t end_of_cell(Str line, size_t at)
{
	Str rest = str_skip(line, size_min(at, line.n));
	return (size_t)(str_end(take_cell(&rest, "  ")) - line.p);
}

/* As a data frame is printed: where the header's corner ends, with names under it; else 0. */
static size_t corner_of(const Lines *lines)
{
	Str first = lines->body[0];
	size_t first_end = end_of_cell(lines->header, 0);
	for (size_t at = 1; at < size_min(indent_of(lines->header), first.n); at++) {
		if (count_with_text(lines, at, at + 1) || count_with_text(lines, 0, at) < lines->n)
			continue;
		/* The words of the names may line up by chance, as those of "ResNet 50" do. */
		Str rest = str_skip(first, at), next = take_cell(&rest, " ");
		bool is_sure = !count_with_text(lines, at + 1, at + 2) || is_digit(*str_trim(first).p);
		bool opens_numbers =
		    is_numeric_cell(next) && has_text(lines->header, at, (size_t)(str_end(next) - first.p));
		if ((is_sure || opens_numbers) && count_with_text(lines, at, first_end))
			return at;
	}
	return 0;
}

/* Whether a space that all the lines have is one between columns: the header's words on both sides
 * of it have cells, and it is wide there or the words line up. `from` is where its cell starts. */
static bool is_edge(const Lines *lines, size_t from, size_t at)
{
	Str header = lines->header, first = lines->body[0];
	if (header.p[at] != ' ' || at >= first.n || count_with_text(lines, at, at + 1) ||
	    !has_text(header, from, at) || !count_with_text(lines, from, at))
		return false;
	bool is_wide = !has_text(header, at - 1, at) || !has_text(header, at + 1, at + 2);
	Str rest = str_skip(first, at), next = take_cell(&rest, " ");
	Unit unit;
	return (is_wide || count_with_text(lines, at - 1, at) == lines->n ||
	        count_with_text(lines, at + 1, at + 2) == lines->n) &&
	       next.n && has_text(header, at, (size_t)(str_end(next) - first.p)) &&
	       count_with_text(lines, at, end_of_cell(header, at)) && !unit_parse(&unit, next);
}

/* R and pandas leave one space between columns, as there is between the words of a cell. */
static void find_edges(const Lines *lines, size_t corner, Sizes *edges)
{
	if (corner)
		PUSH(*edges, corner);
	size_t from = str_starts(lines->header, "# ") ? strlen("# ") : corner;
	for (size_t at = from + 1; at + 1 < lines->header.n; at++) {
		if (is_edge(lines, from, at)) {
			PUSH(*edges, at);
			from = at;
		} else if (!has_text(lines->header, at - 1, at + 1) && has_text(lines->header, from, at) &&
		           has_text(lines->header, at + 1, at + 2)) {
			from = at + 1;
		}
	}
}

/* With one more space at each edge. A line that does not fit them all, as a footer, stays as it is.
 */
static Str widened(Buf *out, Str line, Sizes edges)
{
	if (!edges.n)
		return line;
	out->n = 0;
	const size_t *edge = edges.at;
	for (size_t i = 0, column = 0; i < line.n; i++) {
		if (!utf8_continues(line.p[i]) && edge < END(edges) && *edge == column++) {
			if (line.p[i] != ' ')
				return line;
			buf_char(out, ' ');
			edge++;
		}
		buf_char(out, line.p[i]);
	}
	return edge == END(edges) ? buf_str(out) : line;
}

/* Whether every line has as many cells as the header, once they are cut at `edges` too. */
static bool is_even(const Lines *lines, size_t corner, Sizes edges)
{
	static Buf wide;
	size_t width = count_cells(widened(&wide, lines->header, edges), "  ") + (corner ? 1 : 0);
	for (size_t i = 0; i < lines->n; i++)
		if (count_cells(widened(&wide, lines->body[i], edges), "  ") != width)
			return false;
	return true;
}

/* If the line is a header, returns its corner, and replaces `edges` by those that make a table of
 * lines that would else be none. */
static size_t survey(Arena *arena, Str line, Str below, Sizes *edges)
{
	Lines lines = lines_from(arena, line, below);
	if (!lines.n)
		return 0;
	size_t corner = corner_of(&lines);
	edges->n = 0;
	if (is_even(&lines, corner, *edges))
		return corner;
	find_edges(&lines, corner, edges);
	if (!is_even(&lines, corner, *edges))
		edges->n = 0;
	return corner;
}

/* Spaces cannot show an empty cell. `ends` has where the cells of the widest row so far end, and a
 * cell of a shorter row goes under the first of those that it reaches. */
static void add_cells(Document *document, Str line, const char *separator, size_t corner,
                      Sizes *ends, size_t number)
{
	size_t count = count_cells(line, separator);
	bool is_short = !corner && count < ends->n;
	if (!is_short)
		ends->n = 0;
	if (corner) {
		document_add_cell(document, STR(""), number);
		PUSH(*ends, corner);
	}
	for (Str rest = line; count; count--) {
		Str cell = take_cell(&rest, separator);
		size_t start = (size_t)(cell.p - line.p);
		while (is_short && document->row.n + count < ends->n && ends->at[document->row.n] <= start)
			document_add_cell(document, STR(""), number);
		document_add_cell(document, cell, number);
		if (!is_short)
			PUSH(*ends, start + cell.n);
	}
}

GridRows aligned_rows(Document *document, Str text, const char *separator, bool is_sample)
{
	GridRows rows = {0};
	Sizes ends = {0}, edges = {0};
	Buf wide = {0};
	for (size_t number = 1; text.n && !(is_sample && rows.n == SAMPLE_ROWS); number++) {
		Str line = str_cut_line(&text);
		bool follows_row = rows.n && LAST(rows).line + 1 == number && LAST(rows).n > 1;
		bool may_be_header = *separator == ' ' && !follows_row && line.n <= WIDEST_HEADER &&
		                     !has_only_strokes(line) && !has_number(line);
		if (is_sample)
			ends.n = 0;
		size_t corner = may_be_header ? survey(&document->text, line, text, &edges) : 0;
		add_cells(document, widened(&wide, line, edges), separator, corner, &ends, number);
		add_unless_rule(&rows, document_end_row(document, number));
		if (!str_trim(line).n)
			edges.n = 0;
	}
	free(ends.at);
	free(edges.at);
	buf_release(&wide);
	return rows;
}
