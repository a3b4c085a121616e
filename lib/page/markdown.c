/* Tables and headings from cmark-gfm's tree, checked against the lines that they came from. */
#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include "page/lines.h"

typedef struct {
	Document *document;
	PageLines lines;
	size_t html_end; /* the last line that has been read as HTML */
} MarkdownWalk;

static void add_inline_html(Buf *out, Str tag)
{
	Str name = str_skip(tag, tag.n > 0);
	bool closing = str_take(&name, "/");
	size_t length = 0;
	while (length < name.n && is_alnum(name.p[length]))
		length++;
	const char *text =
	    str_starts(tag, "<!--") ? MARKUP_EDGE : text_for_tag((Str){name.p, length}, closing);
	buf_add(out, text ? str(text) : tag); /* vector<int> is a name, not markup */
}

static Str text_of(Document *document, cmark_node *root)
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
	Str kept = document_keep(document, buf_str(&text));
	buf_release(&text);
	return kept;
}

static void account_for(MarkdownWalk *walk, size_t first, size_t last)
{
	for (size_t line = first; line <= last && line <= walk->lines.n; line++)
		if (line)
			walk->lines.at[line - 1].accounted = true;
}

static Str line_text(const MarkdownWalk *walk, size_t line)
{
	return line && line <= walk->lines.n ? walk->lines.at[line - 1].text : STR("");
}

static void read_row(MarkdownWalk *walk, TextTable *table, cmark_node *node, size_t line)
{
	Str raw = line_text(walk, line);
	size_t expected = table->rows.n ? table->rows.at[0].cells.n : 0;
	if (expected > 1 && !str_find(raw, "|")) {
		warn_at((Place){walk->document->name, line},
		        "text right under a table is not read as a row: '%.*s'", STR_ARG(str_excerpt(raw)));
		return;
	}
	if (expected && count_cells(raw) != expected)
		warn_ragged(walk->document, line, count_cells(raw), expected);
	TextRow row = {.line = line};
	for (cmark_node *cell = cmark_node_first_child(node); cell; cell = cmark_node_next(cell))
		document_add_cell(walk->document, &row, text_of(walk->document, cell));
	PUSH(table->rows, row);
}

/* The header's own position is wrong under a paragraph, so it is found from the first row's. */
static void read_table(MarkdownWalk *walk, cmark_node *node)
{
	TextTable *table = document_add_table(walk->document);
	cmark_node *header = cmark_node_first_child(node), *first = cmark_node_next(header);
	size_t last = (size_t)cmark_node_get_end_line(node);
	size_t delimiter = first ? (size_t)cmark_node_get_start_line(first) - 1 : last;
	account_for(walk, delimiter, last);
	for (cmark_node *row = header; row; row = cmark_node_next(row))
		read_row(walk, table, row,
		         row == header ? delimiter - 1 : (size_t)cmark_node_get_start_line(row));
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
static void read_html_block(MarkdownWalk *walk, cmark_node *node)
{
	Str block = str(cmark_node_get_literal(node));
	size_t first = (size_t)cmark_node_get_start_line(node),
	       last = first + str_count(block, '\n') - 1;
	if (str_starts(str_trim(block), "<!--") || str_starts_nocase(str_trim(block), "<pre")) {
		account_for(walk, first, last);
		return;
	}
	size_t opened = count_nocase(block, "<table"), closed = count_nocase(block, "</table");
	if (first <= walk->html_end || (!opened && !has_heading_tag(block)))
		return;
	Buf html = {0};
	buf_add(&html, block);
	while (closed < opened && last < walk->lines.n) {
		Str line = line_text(walk, ++last);
		opened += count_nocase(line, "<table");
		closed += count_nocase(line, "</table");
		buf_printf(&html, "%.*s\n", STR_ARG(line));
	}
	walk->html_end = last;
	read_html(walk->document, buf_str(&html), first);
	buf_release(&html);
}

static void walk_blocks(MarkdownWalk *walk, cmark_node *root)
{
	cmark_iter *iterator = cmark_iter_new(root);
	for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
		cmark_node *node = cmark_iter_get_node(iterator);
		cmark_node_type type = cmark_node_get_type(node);
		int fence_length, fence_offset;
		char fence;
		if (event == CMARK_EVENT_EXIT)
			continue;
		if (type == CMARK_NODE_HEADING)
			document_add_heading(walk->document, (size_t)cmark_node_get_heading_level(node),
			                     text_of(walk->document, node));
		else if (type == CMARK_NODE_PARAGRAPH)
			document_add_paragraph(walk->document, text_of(walk->document, node));
		else if (type == CMARK_NODE_HTML_BLOCK)
			read_html_block(walk, node);
		else if (type == CMARK_NODE_CODE_BLOCK &&
		         cmark_node_get_fenced(node, &fence_length, &fence_offset, &fence))
			account_for(walk, (size_t)cmark_node_get_start_line(node),
			            (size_t)cmark_node_get_end_line(node));
		else if (strcmp(cmark_node_get_type_string(node), "table") == 0)
			read_table(walk, node);
	}
	cmark_iter_free(iterator);
}

/* Lines that look like a table, and of which the parser made none. */
static void warn_of_rejected_tables(const MarkdownWalk *walk)
{
	bool warned = false;
	for (size_t i = 1; i < walk->lines.n; i++) {
		const PageLine *above = &walk->lines.at[i - 1], *line = &walk->lines.at[i];
		Place place = {walk->document->name, i};
		bool piped = str_starts(str_trim(above->text), "|") &&
		             str_ends(str_trim(above->text), "|") && count_cells(above->text) > 1;
		warned &= str_trim(above->text).n > 0;
		if (line->accounted || above->accounted || warned ||
		    !(piped || (line->is_delimiter && str_find(above->text, "|"))))
			continue;
		warned = true;
		if (!line->is_delimiter)
			warn_at(place, "these rows are not read: a table needs a header and a |---| row, and "
			               "ends at a blank line");
		else if (count_cells(above->text) != count_cells(line->text))
			warn_at(place,
			        "this table is not read: its header has %zu cells and the row under it %zu",
			        count_cells(above->text), count_cells(line->text));
		else
			warn_at(place, "this table is not read: it needs a blank line above it, and less than "
			               "four spaces of indent");
	}
}

void read_markdown(Document *document, Str text)
{
	MarkdownWalk walk = {document, split_lines(document->name, text), 0};
	PUSH(walk.lines, (PageLine){.text = STR("")}); /* so that the last line has one under it */
	cmark_gfm_core_extensions_ensure_registered();
	cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
	cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
	cmark_parser_feed(parser, text.p, text.n);
	cmark_node *root = cmark_parser_finish(parser);
	walk_blocks(&walk, root);
	warn_of_rejected_tables(&walk);
	cmark_node_free(root);
	cmark_parser_free(parser);
	free(walk.lines.at);
}
