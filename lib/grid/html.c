/* Tables and headings from HTML, through gumbo. */
#include <gumbo.h>
#include <stdint.h>

#include "grid/page.h"

enum { MAX_DEPTH = 1000 };

static const Words unnested_tags =
    WORDS("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param",
          "source", "track", "wbr", "p", "li", "dd", "dt", "option", "tr", "td", "th", "path",
          "circle", "rect", "line", "use");

/* A cell that reaches down into later rows. */
typedef struct {
	Str text;
	size_t rows_left;
} RowSpan;

typedef struct {
	Page *page;
	size_t first_line;
} HtmlReader;

/* gumbo takes quadratic time in the depth, and frees its tree recursively. */
static void check_depth(const HtmlReader *reader, Str html)
{
	size_t open[GUMBO_TAG_LAST + 1] = {0}, depth = 0;
	for (Str rest = html; str_cut(&rest, '<'), rest.n;) {
		bool closing = str_take(&rest, "/");
		Str name = str_span(rest, is_alnum);
		if (!name.n || !is_letter(*name.p) || is_one_of(name, unnested_tags))
			continue;
		size_t *count = &open[gumbo_tagn_enum(name.p, (unsigned)name.n)];
		if (closing && *count) {
			--*count;
			depth--;
		} else if (!closing && (++*count, ++depth > MAX_DEPTH)) {
			die_at((Place){reader->page->document->file,
			               reader->first_line + str_count(str_between(html.p, name.p), '\n')},
			       "nested deeper than the limit of %d", MAX_DEPTH);
		}
	}
}

static GumboTag tag_of(const GumboNode *node)
{
	return node->type == GUMBO_NODE_ELEMENT ? node->v.element.tag : GUMBO_TAG_LAST;
}
static size_t child_count(const GumboNode *node)
{
	return node->type == GUMBO_NODE_ELEMENT ? node->v.element.children.length : 0;
}
static const GumboNode *child_at(const GumboNode *node, size_t i)
{
	return node->v.element.children.data[i];
}

static size_t line_of(const HtmlReader *reader, const GumboNode *node)
{
	return reader->first_line + node->v.element.start_pos.line - 1;
}

static bool is_hidden(const GumboNode *element)
{
	const GumboAttribute *style = gumbo_get_attribute(&element->v.element.attributes, "style");
	return gumbo_get_attribute(&element->v.element.attributes, "hidden") ||
	       (style &&
	        (strstr(style->value, "display:none") || strstr(style->value, "display: none")));
}

static void add_text(Buf *out, const GumboNode *node)
{
	if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
	    node->type == GUMBO_NODE_CDATA)
		buf_puts(out, node->v.text.text);
	GumboTag tag = tag_of(node);
	if (tag == GUMBO_TAG_LAST || tag == GUMBO_TAG_SCRIPT || tag == GUMBO_TAG_STYLE ||
	    is_hidden(node))
		return;
	Str name = str(gumbo_normalized_tagname(tag));
	bool known = text_for_tag(name, false);
	buf_puts(out, known ? text_for_tag(name, false) : MARKUP_EDGE);
	for (size_t i = 0; i < child_count(node); i++)
		add_text(out, child_at(node, i));
	buf_puts(out, known ? text_for_tag(name, true) : MARKUP_EDGE);
}

static Str text_of(const HtmlReader *reader, const GumboNode *node)
{
	Buf text = {0};
	add_text(&text, node);
	Str kept = page_text(reader->page, buf_str(&text));
	buf_release(&text);
	return kept;
}

static size_t span_of(const GumboNode *cell, const char *name)
{
	const GumboAttribute *attribute = gumbo_get_attribute(&cell->v.element.attributes, name);
	long span = attribute ? strtol(attribute->value, NULL, 10) : 1;
	/* rowspan=0 reaches to the end of its group of rows. */
	if (attribute && strcmp(name, "rowspan") == 0 && strcmp(attribute->value, "0") == 0)
		return SIZE_MAX;
	return span > 1 ? (size_t)span : 1;
}

static void continue_spans(const HtmlReader *reader, RowSpan *spans, size_t line)
{
	const Cells *row = &reader->page->document->row;
	while (row->n < MAX_PAGE_COLUMNS && spans[row->n].rows_left) {
		spans[row->n].rows_left--;
		page_add_cell(reader->page, spans[row->n].text, line);
	}
}

static size_t count_children(const GumboNode *node, GumboTag tag)
{
	size_t count = 0;
	for (size_t i = 0; i < child_count(node); i++)
		if (tag_of(child_at(node, i)) == tag)
			count++;
	return count;
}

static GridRow read_cells(const HtmlReader *reader, const GumboNode *node, RowSpan *spans)
{
	Document *document = reader->page->document;
	size_t line = line_of(reader, node);
	for (size_t i = 0; i < child_count(node); i++) {
		const GumboNode *cell = child_at(node, i);
		if (tag_of(cell) != GUMBO_TAG_TD && tag_of(cell) != GUMBO_TAG_TH)
			continue;
		continue_spans(reader, spans, line);
		Str text = text_of(reader, cell);
		for (size_t across = span_of(cell, "colspan"); across; across--) {
			page_add_cell(reader->page, text, line);
			spans[document->row.n - 1] = (RowSpan){text, span_of(cell, "rowspan") - 1};
			if (tag_of(cell) == GUMBO_TAG_TD) /* one number is not several measurements */
				text = STR("");
		}
	}
	continue_spans(reader, spans, line);
	return document_end_row(document, line);
}

static GridRow joined_headers(const HtmlReader *reader, const GridRow *upper, const GridRow *lower)
{
	Buf both = {0};
	for (size_t i = 0; i < upper->n; i++) {
		Str below = grid_cell(lower, i);
		both.n = 0;
		buf_add(&both, upper->cells[i]);
		if (below.p != upper->cells[i].p)
			buf_printf(&both, " %.*s", STR_ARG(below));
		page_add_cell(reader->page, page_text(reader->page, buf_str(&both)), upper->line);
	}
	buf_release(&both);
	return document_end_row(reader->page->document, upper->line);
}

static void set_title(Grid *grid, Str title)
{
	memmove(grid->captions + 1, grid->captions, sizeof grid->captions - sizeof title);
	grid->heading = grid->captions[0] = title;
}

static void read_row(const HtmlReader *reader, Grid *grid, const GumboNode *node, RowSpan *spans)
{
	GridRow row = read_cells(reader, node, spans);
	size_t values = count_children(node, GUMBO_TAG_TD);
	if (!row.n)
		return;
	if (!grid->header.n && values + count_children(node, GUMBO_TAG_TH) == 1)
		set_title(grid, row.cells[0]); /* across the top */
	else if (!grid->header.n)
		grid->header = row;
	else if (!grid->rows.n && !values)
		grid->header = joined_headers(reader, &grid->header, &row);
	else
		PUSH(grid->rows, row);
}

static void read_rows(const HtmlReader *reader, Grid *grid, const GumboNode *parent, RowSpan *spans)
{
	for (size_t i = 0; i < child_count(parent); i++) {
		const GumboNode *node = child_at(parent, i);
		GumboTag tag = tag_of(node);
		if (tag == GUMBO_TAG_TR)
			read_row(reader, grid, node, spans);
		else if (tag == GUMBO_TAG_THEAD || tag == GUMBO_TAG_TBODY || tag == GUMBO_TAG_TFOOT)
			read_rows(reader, grid, node, spans);
		else if (tag == GUMBO_TAG_CAPTION)
			set_title(grid, text_of(reader, node));
	}
	/* No cell reaches past the end of its group of rows. */
	memset(spans, 0, MAX_PAGE_COLUMNS * sizeof *spans);
}

static bool holds_table(const GumboNode *node)
{
	for (size_t i = 0; i < child_count(node); i++)
		if (tag_of(child_at(node, i)) == GUMBO_TAG_TABLE || holds_table(child_at(node, i)))
			return true;
	return false;
}

static void walk(const HtmlReader *reader, const GumboNode *node)
{
	GumboTag tag = tag_of(node);
	if (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H6)
		page_add_heading(reader->page, (size_t)(tag - GUMBO_TAG_H1) + 1, text_of(reader, node));
	else if (tag == GUMBO_TAG_P && !holds_table(node))
		page_add_paragraph(reader->page, text_of(reader, node));
	/* A table around tables is layout. */
	if (tag == GUMBO_TAG_TABLE && !holds_table(node)) {
		if (node->parse_flags & GUMBO_INSERTION_IMPLICIT_END_TAG)
			die_at((Place){reader->page->document->file, line_of(reader, node)},
			       "the table has no </table>; is the page cut off?");
		RowSpan *spans = xcalloc(MAX_PAGE_COLUMNS, sizeof *spans);
		Grid grid = page_start_grid(reader->page);
		read_rows(reader, &grid, node, spans);
		document_add_grid(reader->page->document, grid);
		free(spans);
		return;
	}
	for (size_t i = 0; i < child_count(node); i++)
		walk(reader, child_at(node, i));
}

static void *allocate(void *unused, size_t size)
{
	(void)unused;
	return xrealloc(NULL, size, 1);
}

void read_html(Page *page, Str text, size_t first_line)
{
	HtmlReader reader = {page, first_line};
	check_depth(&reader, text);
	GumboOptions options = kGumboDefaultOptions;
	options.allocator = allocate;
	options.max_errors = 0;
	GumboOutput *tree = gumbo_parse_with_options(&options, text.p, text.n);
	walk(&reader, tree->root);
	gumbo_destroy_output(&options, tree);
}
