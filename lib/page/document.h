/* The tables of a page as plain text, whichever markup they were written in. */
#pragma once

#include "tabular/caption.h"

enum { MAX_PAGE_MB = 32, MAX_COLUMNS = 500, MAX_CELLS = 500000 };

typedef struct {
	size_t line;
	VEC(Str) cells;
} TextRow;

/* The first row is the header, and every row has as many cells as it has. */
typedef struct {
	Str heading;
	Caption caption;
	VEC(TextRow) rows;
} TextTable;

enum { MAX_HEADING_LEVEL = 6 };

/* What the text so far says of the tables to come. */
typedef struct {
	/* By the heading of each level that is open, and the text under it before any table. */
	Caption sections[MAX_HEADING_LEVEL + 1];
	size_t level;
	size_t paragraphs; /* since the heading, or the last that stated anything */
	Caption near;      /* by the text since the last table or heading */
	Caption below;     /* by the first paragraph under the last table */
	bool has_table;    /* since the last heading */
	bool has_text_under_table;
} Captions;

typedef struct {
	const char *name;
	VEC(TextTable) tables;
	Str heading; /* the latest so far */
	Captions captions;
	size_t cells;
	Arena text;
} Document;

/* `text` ends in NUL. */
void read_markdown(Document *document, Str text);
void read_html(Document *document, Str text, size_t first_line);
void document_release(Document *document);

/* These two take text that has been kept. */
void document_add_heading(Document *document, size_t level, Str text);
void document_add_paragraph(Document *document, Str text);
/* At the next heading or the end of the page, a note under the last table can only be its own. */
void document_close_section(Document *document);
TextTable *document_add_table(Document *document);
/* Keeps `text` with its spaces folded. */
Str document_keep(Document *document, Str text);
void document_add_cell(Document *document, TextRow *row, Str kept_text);
void warn_ragged(const Document *document, size_t line, size_t cells, size_t expected);
/* What stands in the text for an HTML tag, so that dropping it does not join or revive numbers.
 * NULL if it is no formatting tag. */
const char *text_for_tag(Str name, bool closing);
/* Marks where markup was dropped; document_keep then keeps digits on either side of it apart. */
#define MARKUP_EDGE "\x01"
