/* Tables and headings from HTML, through gumbo. */
#include <gumbo.h>
#include <stdint.h>

#include "page/document.h"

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
	Document *document;
	size_t first_line;
} HtmlPage;

/* gumbo takes quadratic time in the depth, and frees its tree recursively. */
static void check_depth(const HtmlPage *page, Str html)
{
	size_t open[GUMBO_TAG_LAST + 1] = {0}, depth = 0;
	for (Str rest = html; str_cut(&rest, '<'), rest.n;) {
		bool closing = str_take(&rest, "/");
		Str name = {rest.p, 0};
		while (name.n < rest.n && is_alnum(rest.p[name.n]))
			name.n++;
		if (!name.n || !is_letter(*name.p) || is_one_of(name, unnested_tags))
			continue;
		size_t *count = &open[gumbo_tagn_enum(name.p, (unsigned)name.n)];
		if (closing && *count) {
			--*count;
			depth--;
		} else if (!closing && (++*count, ++depth > MAX_DEPTH)) {
			die_at((Place){page->document->name,
			               page->first_line + str_count(str_between(html.p, name.p), '\n')},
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

static size_t line_of(const HtmlPage *page, const GumboNode *node)
{
	return page->first_line + node->v.element.start_pos.line - 1;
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

static Str text_of(const HtmlPage *page, const GumboNode *node)
{
	Buf text = {0};
	add_text(&text, node);
	Str kept = document_keep(page->document, buf_str(&text));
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

static void continue_spans(const HtmlPage *page, TextRow *row, RowSpan *spans)
{
	while (row->cells.n < MAX_COLUMNS && spans[row->cells.n].rows_left) {
		spans[row->cells.n].rows_left--;
		document_add_cell(page->document, row, spans[row->cells.n].text);
	}
}

/* `*all_headers` says whether it has only th cells; `*written`, how many cells the markup has. */
static TextRow read_cells(const HtmlPage *page, const GumboNode *node, RowSpan *spans,
                          bool *all_headers, size_t *written)
{
	TextRow row = {.line = line_of(page, node)};
	for (size_t i = 0; i < child_count(node); i++) {
		const GumboNode *cell = child_at(node, i);
		if (tag_of(cell) != GUMBO_TAG_TD && tag_of(cell) != GUMBO_TAG_TH)
			continue;
		*all_headers &= tag_of(cell) == GUMBO_TAG_TH;
		++*written;
		continue_spans(page, &row, spans);
		Str text = text_of(page, cell);
		for (size_t across = span_of(cell, "colspan"); across; across--) {
			document_add_cell(page->document, &row, text);
			spans[row.cells.n - 1] = (RowSpan){text, span_of(cell, "rowspan") - 1};
			if (tag_of(cell) == GUMBO_TAG_TD) /* one number is not several measurements */
				text = STR("");
		}
	}
	continue_spans(page, &row, spans);
	return row;
}

static void extend_header(const HtmlPage *page, TextRow *header, const TextRow *lower)
{
	for (size_t i = 0; i < header->cells.n && i < lower->cells.n; i++) {
		if (header->cells.at[i].p == lower->cells.at[i].p)
			continue;
		Buf both = {0};
		buf_printf(&both, "%.*s %.*s", STR_ARG(header->cells.at[i]), STR_ARG(lower->cells.at[i]));
		header->cells.at[i] = document_keep(page->document, buf_str(&both));
		buf_release(&both);
	}
}

static void set_title(TextTable *table, Str title)
{
	Caption caption = caption_read(title);
	table->heading = title;
	if (caption.force)
		table->caption = caption;
}

static void read_row(const HtmlPage *page, TextTable *table, const GumboNode *node, RowSpan *spans)
{
	bool all_headers = true;
	size_t written = 0;
	TextRow row = read_cells(page, node, spans, &all_headers, &written);
	if (!row.cells.n)
		return;
	if (!table->rows.n && written == 1) {
		set_title(table, row.cells.at[0]); /* across the top */
		free(row.cells.at);
		return;
	}
	if (table->rows.n == 1 && all_headers) {
		extend_header(page, &table->rows.at[0], &row);
		free(row.cells.at);
		return;
	}
	size_t expected = table->rows.n ? table->rows.at[0].cells.n : row.cells.n;
	if (row.cells.n != expected)
		warn_ragged(page->document, row.line, row.cells.n, expected);
	while (row.cells.n < expected)
		document_add_cell(page->document, &row, STR(""));
	row.cells.n = expected;
	PUSH(table->rows, row);
}

/* No cell reaches past the end of its group. */
static void read_row_group(const HtmlPage *page, TextTable *table, const GumboNode *group,
                           RowSpan *spans)
{
	for (size_t i = 0; i < child_count(group); i++)
		if (tag_of(child_at(group, i)) == GUMBO_TAG_TR)
			read_row(page, table, child_at(group, i), spans);
	memset(spans, 0, MAX_COLUMNS * sizeof *spans);
}

static void read_rows(const HtmlPage *page, TextTable *table, const GumboNode *parent,
                      RowSpan *spans)
{
	for (size_t i = 0; i < child_count(parent); i++) {
		const GumboNode *node = child_at(parent, i);
		GumboTag tag = tag_of(node);
		if (tag == GUMBO_TAG_TR)
			read_row(page, table, node, spans);
		else if (tag == GUMBO_TAG_THEAD || tag == GUMBO_TAG_TBODY || tag == GUMBO_TAG_TFOOT)
			read_row_group(page, table, node, spans);
		else if (tag == GUMBO_TAG_CAPTION)
			set_title(table, text_of(page, node));
	}
}

static bool holds_table(const GumboNode *node)
{
	for (size_t i = 0; i < child_count(node); i++)
		if (tag_of(child_at(node, i)) == GUMBO_TAG_TABLE || holds_table(child_at(node, i)))
			return true;
	return false;
}

static void walk(const HtmlPage *page, const GumboNode *node)
{
	GumboTag tag = tag_of(node);
	if (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H6)
		document_add_heading(page->document, (size_t)(tag - GUMBO_TAG_H1) + 1, text_of(page, node));
	else if (tag == GUMBO_TAG_P && !holds_table(node))
		document_add_paragraph(page->document, text_of(page, node));
	/* A table around tables is layout. */
	if (tag == GUMBO_TAG_TABLE && !holds_table(node)) {
		if (node->parse_flags & GUMBO_INSERTION_IMPLICIT_END_TAG)
			die_at((Place){page->document->name, line_of(page, node)},
			       "the table has no </table>; is the page cut off?");
		RowSpan *spans = xcalloc(MAX_COLUMNS, sizeof *spans);
		read_rows(page, document_add_table(page->document), node, spans);
		free(spans);
		return;
	}
	for (size_t i = 0; i < child_count(node); i++)
		walk(page, child_at(node, i));
}

static void *allocate(void *unused, size_t size)
{
	(void)unused;
	return xrealloc(NULL, size, 1);
}

void read_html(Document *document, Str text, size_t first_line)
{
	HtmlPage page = {document, first_line};
	check_depth(&page, text);
	GumboOptions options = kGumboDefaultOptions;
	options.allocator = allocate;
	options.max_errors = 0;
	GumboOutput *tree = gumbo_parse_with_options(&options, text.p, text.n);
	walk(&page, tree->root);
	gumbo_destroy_output(&options, tree);
}
