/* What the readers of Markdown and of HTML share: text without markup, headings and captions. */
#pragma once

#include "grid/grid.h"

enum { MAX_PAGE_COLUMNS = 500, MAX_PAGE_CELLS = 500000, MAX_NEAR_PARAGRAPHS = 3 };

typedef struct {
	Document *document;
	struct {
		Str heading, opening; /* its first paragraph */
	} sections[MAX_HEADING_LEVEL + 1];
	size_t level;
	Str paragraphs[MAX_NEAR_PARAGRAPHS]; /* since the last heading or table, nearest first */
	size_t cells;
} Page;

/* Marks where markup was dropped; page_text() then keeps digits on either side of it apart. */
#define MARKUP_EDGE "\x01"

/* What stands in the text for an HTML tag, so that dropping it does not join or revive numbers.
 * NULL if it is no formatting tag. */
const char *text_for_tag(Str name, bool closing);
/* The text with its spaces folded. It belongs to the document. */
Str page_text(Page *page, Str marked);

/* These take what page_text() gives. */
void page_add_heading(Page *page, size_t level, Str text);
void page_add_paragraph(Page *page, Str text);
void page_add_cell(Page *page, Str text, size_t line);
/* An empty grid with the heading and the captions of this place. */
Grid page_start_grid(Page *page);

void read_html(Page *page, Str text, size_t first_line);
