/* A Markdown page: a lead, then sections that each hold one aligned table. */
#pragma once

#include "listing/table.h"
#include "report/findings.h"
#include "report/report.h"

typedef struct {
	Str title;
	size_t width;
	bool has_text; /* else it is aligned to the right */
} SectionColumn;

/* All text is Markdown already. */
typedef struct {
	const char *before, *after;
	const char *row_kind; /* what its rows are called when some are left out */
	VEC(SectionColumn) columns;
	VEC(Str) cells;
} Section;

typedef struct {
	Buf lead;
	Buf aside; /* follows the lead, if there is room */
	VEC(Section) sections;
	int digits;
	Buf cell, scratch; /* for building a cell */
	Arena text;
} Page;

Section *page_add_section(Page *page, const char *before, const char *after, const char *row_kind);
void section_add_column(Section *section, Str title);
/* Adds the text in page->cell as the next cell, and empties it. */
void section_add_cell(Page *page, Section *section, bool is_text);
void section_add_field(Page *page, Section *section, const Field *field);
/* Writes it, in at most `max_bytes` unless that is 0. */
void page_write(const Page *page, size_t max_bytes);
void page_release(Page *page);

/* Appends `text` so that Markdown shows it as typed. */
void add_escaped(Buf *out, Str text);
const char *escaped(const char *text);

/* Lays out any report, in at most `max_bytes` unless that is 0. `title` may be NULL. */
void write_report(const Report *report, const char *title, size_t max_bytes);

/* Fills the page with the report on judged records. */
void build_report(Page *page, const Findings *report);
