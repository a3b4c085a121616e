#include "grid/page.h"

#include "base/number.h"
#include "base/utf8.h"

#define LINE_BREAK MARKUP_EDGE " " MARKUP_EDGE

static const struct {
	Words names;
	const char *opening, *closing;
} tag_texts[] = {
    {WORDS("br", "p", "div", "li", "ul", "ol", "hr", "td", "th", "tr", "table", "details",
           "summary"),
     LINE_BREAK, LINE_BREAK},
    {WORDS("del", "s", "strike"), "~~", "~~"},
    {WORDS("sup"), "^", " "},
    {WORDS("a", "b", "i", "u", "em", "strong", "span", "code", "tt", "kbd", "font", "small", "big",
           "sub", "mark", "ins", "abbr", "center", "nobr", "img", "wbr"),
     MARKUP_EDGE, MARKUP_EDGE},
};

const char *text_for_tag(Str name, bool closing)
{
	for (size_t i = 0; i < COUNT(tag_texts); i++)
		if (is_one_of(name, tag_texts[i].names))
			return closing ? tag_texts[i].closing : tag_texts[i].opening;
	return NULL;
}

enum { GROUP_DIGITS = 3 };

Str page_text(Page *page, Str marked)
{
	Buf joined = {0}, folded = {0};
	while (marked.n) {
		Str piece = str_cut(&marked, *MARKUP_EDGE);
		if (piece.n && joined.n && is_digit(*piece.p) && is_digit(joined.p[joined.n - 1]))
			buf_char(&joined, '*');
		/* 300<br>310 is two numbers, not one with a space for its thousands. */
		if (str_is(piece, " ") && joined.n <= GROUP_DIGITS && number_is_integer(buf_str(&joined)) &&
		    str_span(marked, is_digit).n == GROUP_DIGITS)
			buf_char(&joined, ';');
		buf_add(&joined, piece);
	}
	utf8_fold_spaces(&folded, buf_str(&joined));
	Str kept = arena_copy(&page->document->text, buf_str(&folded));
	buf_release(&joined);
	buf_release(&folded);
	return kept;
}

void page_add_heading(Page *page, size_t level, Str text)
{
	memset(page->sections + level, 0, (COUNT(page->sections) - level) * sizeof *page->sections);
	memset(page->paragraphs, 0, sizeof page->paragraphs);
	page->level = level;
	page->sections[level].heading = text;
}

void page_add_paragraph(Page *page, Str text)
{
	memmove(page->paragraphs + 1, page->paragraphs, sizeof page->paragraphs - sizeof text);
	page->paragraphs[0] = text;
	if (!page->sections[page->level].opening.n)
		page->sections[page->level].opening = text;
}

void page_add_cell(Page *page, Str text, size_t line)
{
	Document *document = page->document;
	if (document->row.n == MAX_PAGE_COLUMNS || ++page->cells > MAX_PAGE_CELLS)
		die_at((Place){document->file, line}, "past the limit of %d columns or %d cells",
		       MAX_PAGE_COLUMNS, MAX_PAGE_CELLS);
	PUSH(document->row, text);
}

static void add_caption(Grid *grid, size_t *count, Str text)
{
	if (text.n && *count < MAX_CAPTIONS)
		grid->captions[(*count)++] = text;
}

Grid page_start_grid(Page *page)
{
	Grid grid = {.kind = GRID_PAGE, .heading = page->sections[page->level].heading};
	size_t count = 0;
	for (size_t i = 0; i < MAX_NEAR_PARAGRAPHS; i++)
		add_caption(&grid, &count, page->paragraphs[i]);
	for (size_t level = page->level + 1; level--;) {
		add_caption(&grid, &count, page->sections[level].heading);
		add_caption(&grid, &count, page->sections[level].opening);
	}
	memset(page->paragraphs, 0, sizeof page->paragraphs);
	return grid;
}
