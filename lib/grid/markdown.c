/* Tables and headings from cmark-gfm's tree. */
#include "base/utf8.h"
#include "grid/commonmark.h"

typedef struct {
	Page *page;
	Cells lines;
	size_t lines_above; /* of the page, if this is the text of a block of code */
	size_t html_end;    /* the last line that has been read as HTML */
} MarkdownReader;

static void add_inline_html(Buf *out, Str tag)
{
	Str name = str_skip(tag, tag.n > 0);
	bool closing = str_take(&name, "/");
	const char *text =
	    str_starts(tag, "<!--") ? MARKUP_EDGE : text_for_tag(str_span(name, is_alnum), closing);
	buf_add(out, text ? str(text) : tag); /* vector<int> is a name, not markup */
}

static Str text_of(Page *page, cmark_node *root)
{
	Buf text = {0};
	cmark_iter *iterator = cmark_iter_new(root);
	for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
		cmark_node *node = cmark_iter_get_node(iterator);
		cmark_node_type type = cmark_node_get_type(node);
		if (type == CMARK_NODE_TEXT)
			buf_puts(&text, cmark_node_get_literal(node));
		else if (type == CMARK_NODE_CODE)
			buf_printf(&text, MARKUP_EDGE "%s" MARKUP_EDGE, cmark_node_get_literal(node));
		else if (type == CMARK_NODE_HTML_INLINE)
			add_inline_html(&text, str(cmark_node_get_literal(node)));
		else
			buf_puts(&text, type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK
			                    ? " "
			                    : MARKUP_EDGE);
		if (type == CMARK_NODE_IMAGE && event == CMARK_EVENT_ENTER)
			cmark_iter_reset(iterator, node, CMARK_EVENT_EXIT);
	}
	cmark_iter_free(iterator);
	Str kept = page_text(page, buf_str(&text));
	buf_release(&text);
	return kept;
}

static Str line_text(const MarkdownReader *reader, size_t line)
{
	return line && line <= reader->lines.n && reader->lines.at ? reader->lines.at[line - 1]
	                                                           : STR("");
}

static Place place_of(const MarkdownReader *reader, size_t line)
{
	return (Place){reader->page->document->file, reader->lines_above + line};
}

/* The row gets as many cells as its line has, though the parser keeps only the header's number. */
static GridRow read_row(MarkdownReader *reader, cmark_node *node, size_t line)
{
	size_t written = written_cells(line_text(reader, line));
	Place place = place_of(reader, line);
	for (cmark_node *cell = cmark_node_first_child(node); written; written--) {
		page_add_cell(reader->page, cell ? text_of(reader->page, cell) : STR(""), place.line);
		cell = cmark_node_next(cell);
	}
	return document_end_row(reader->page->document, place.line);
}

/* The header's own position is wrong under a paragraph, so it is found from the first row's. */
static void read_table(MarkdownReader *reader, cmark_node *table)
{
	Grid grid = page_start_grid(reader->page);
	cmark_node *header = cmark_node_first_child(table), *row = cmark_node_next(header);
	int delimiter = row ? cmark_node_get_start_line(row) - 1 : cmark_node_get_end_line(table);
	grid.header = read_row(reader, header, (size_t)delimiter - 1);
	for (; row; row = cmark_node_next(row)) {
		size_t line = (size_t)cmark_node_get_start_line(row);
		GridRow cells = read_row(reader, row, line);
		if (is_delimiter_row(line_text(reader, line)) && str_find(line_text(reader, line), "---"))
			continue;
		if (grid.header.n == 1 || str_find(line_text(reader, line), "|"))
			PUSH(grid.rows, cells);
		else
			warn_at(place_of(reader, line), "text right under a table is not read as a row: '%.*s'",
			        STR_ARG(str_excerpt(line_text(reader, line))));
	}
	document_add_grid(reader->page->document, grid);
}

/* Lines that start with a bar, in a block that the parser made no table of. */
static void warn_of_lost_rows(const MarkdownReader *reader, cmark_node *block)
{
	Document *document = reader->page->document;
	size_t last = (size_t)cmark_node_get_end_line(block), found = 0;
	for (size_t line = (size_t)cmark_node_get_start_line(block); line && line <= last; line++) {
		Str text = str_trim(line_text(reader, line));
		if (!str_starts(text, "|") || written_cells(text) < 2)
			continue;
		if (!found++)
			document_leave_out(document, place_of(reader, line).line,
			                   "these rows are not read: a table needs a blank line, a header, and "
			                   "a |---| row with as many cells");
		while (text.n && !document->lost_numbers)
			if (is_numeric_cell(str_trim(str_cut(&text, '|'))))
				document->lost_numbers = place_of(reader, line).line;
	}
}

static size_t count_nocase(Str text, const char *needle)
{
	size_t count = 0;
	for (const char *found; (found = str_find_nocase(text, needle)); count++)
		text = str_between(found + 1, str_end(text));
	return count;
}

static bool has_heading_tag(Str html)
{
	for (const char *tag; (tag = str_find_nocase(html, "<h"));
	     html = str_between(tag + 1, str_end(html)))
		if (tag[2] >= '1' && tag[2] <= '6')
			return true;
	return false;
}

/* A blank line ends an HTML block but not the table in it, so read on until that closes. */
static void read_html_block(MarkdownReader *reader, cmark_node *node)
{
	Str block = str(cmark_node_get_literal(node));
	size_t first = (size_t)cmark_node_get_start_line(node),
	       last = first + str_count(block, '\n') - 1;
	if (str_starts(str_trim(block), "<!--") || str_starts_nocase(str_trim(block), "<pre") ||
	    first <= reader->html_end)
		return;
	warn_of_lost_rows(reader, node);
	size_t opened = count_nocase(block, "<table"), closed = count_nocase(block, "</table");
	if (!opened && !has_heading_tag(block))
		return;
	Buf html = {0};
	buf_add(&html, block);
	while (closed < opened && last < reader->lines.n) {
		Str line = line_text(reader, ++last);
		opened += count_nocase(line, "<table");
		closed += count_nocase(line, "</table");
		buf_printf(&html, "%.*s\n", STR_ARG(line));
	}
	reader->html_end = last;
	read_html(reader->page, buf_str(&html), first);
	buf_release(&html);
}

static bool is_table(cmark_node *node)
{
	return strcmp(cmark_node_get_type_string(node), "table") == 0;
}

static void read_blocks(Page *page, Str text, size_t lines_above,
                        void (*read_block)(MarkdownReader *reader, cmark_node *node))
{
	cmark_node *root = commonmark_parse(page->document->file, text);
	MarkdownReader reader = {.page = page, .lines_above = lines_above};
	while (text.n)
		PUSH(reader.lines, str_cut_line(&text));
	cmark_iter *iterator = cmark_iter_new(root);
	for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;)
		if (event == CMARK_EVENT_ENTER)
			read_block(&reader, cmark_iter_get_node(iterator));
	cmark_iter_free(iterator);
	cmark_node_free(root);
	free(reader.lines.at);
}

/* In a block of code, "# " starts a comment and no heading. */
static void read_block_of_code(MarkdownReader *reader, cmark_node *node)
{
	if (is_table(node))
		read_table(reader, node);
}

static bool has_delimiter_row(Str text)
{
	while (text.n) {
		Str line = str_cut_line(&text);
		if (str_find(line, "|") && is_delimiter_row(line))
			return true;
	}
	return false;
}

/* Adds a table that is lined up with spaces, or separated, as if the page had it in its place. */
static void read_pasted_sheet(Page *page, Str text, size_t lines_above)
{
	Document *document = page->document;
	size_t first = document->grids.n;
	Grid place = page_start_grid(page);
	read_sheet(document, text);
	for (; first < document->grids.n; first++) {
		Grid *grid = &document->grids.at[first];
		place.header = grid->header;
		place.rows = grid->rows;
		place.file = grid->file;
		*grid = place;
		grid->header.line += lines_above;
		for (size_t i = 0; i < grid->rows.n; i++)
			grid->rows.at[i].line += lines_above;
	}
}

static void read_code(MarkdownReader *reader, cmark_node *node)
{
	size_t lines_above = (size_t)cmark_node_get_start_line(node) - (is_fenced_code(node) ? 0 : 1);
	Str code = str(cmark_node_get_literal(node));
	bool is_program = !is_one_of(str(cmark_node_get_fence_info(node)),
	                             WORDS("", "text", "txt", "console", "csv", "tsv"));
	if (has_delimiter_row(code))
		read_blocks(reader->page, code, lines_above, read_block_of_code);
	else if (!is_program && is_even_sheet(reader->page->document->file, code))
		read_pasted_sheet(reader->page, code, lines_above);
}

static void read_block_of_page(MarkdownReader *reader, cmark_node *node)
{
	Page *page = reader->page;
	cmark_node_type type = cmark_node_get_type(node);
	if (type == CMARK_NODE_HEADING) {
		page_add_heading(page, (size_t)cmark_node_get_heading_level(node), text_of(page, node));
	} else if (type == CMARK_NODE_PARAGRAPH) {
		page_add_paragraph(page, text_of(page, node));
		warn_of_lost_rows(reader, node);
	} else if (type == CMARK_NODE_HTML_BLOCK) {
		read_html_block(reader, node);
	} else if (type == CMARK_NODE_CODE_BLOCK) {
		read_code(reader, node);
	} else if (is_table(node)) {
		read_table(reader, node);
	}
}

/* Markdown may start with a tag too. */
static bool is_html(Str text)
{
	text = str_trim(text);
	if (str_starts_nocase(text, "<!doctype") || str_starts_nocase(text, "<html"))
		return true;
	return str_starts(text, "<") && !str_find(text, "\n# ") && !str_find(text, "\n##") &&
	       !has_delimiter_row(text);
}

bool may_be_page(Str text)
{
	return (str_find(text, "|") && has_delimiter_row(text)) || str_find(text, "```") ||
	       (str_find(text, "<") && str_find_nocase(text, "<table"));
}

void read_page(Document *document, Str text)
{
	Page page = {.document = document};
	Buf plain = {0};
	buf_add(&plain, text);
	utf8_plain_spaces(&plain);
	if (is_html(buf_str(&plain)))
		read_html(&page, buf_str(&plain), 1);
	else
		read_blocks(&page, buf_str(&plain), 0, read_block_of_page);
	buf_release(&plain);
}
