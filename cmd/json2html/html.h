/* The pieces that sections are made of. All text is given plain, and escaped here. */
#pragma once

#include "section.h"

/* Past this a browser slows down, and a workbook serves better. */
enum { MOST_TABLE_ROWS = 5000 };

/* `opening` is a tag's name and attributes: "p class=\"note\"". */
void html_element(Buf *out, const char *opening, Str text);
/* The anchor, with a number after it if the page already has it. */
const char *html_unique(const char *anchor);
/* Adds that as an attribute. */
void html_id(Buf *out, const char *anchor);
/* The class of page.css that colours it. */
const char *tone_class(Tone tone);
/* A part that the reader can fold. The caller closes it with html_end_fold. */
void html_begin_fold(Buf *out, const char *heading, size_t count, const char *classes, bool open);
void html_end_fold(Buf *out);

/* A table is html_begin_table, its headings, and for each row html_next_row and its cells. */
void html_begin_table(Buf *out);
void html_heading(Buf *out, const char *text, bool of_numbers);
void html_next_row(Buf *out, size_t row);
void html_cell(Buf *out, const char *classes, Str text);
/* Text in which a line may break after a slash. */
void html_name(Buf *out, Str text);
/* It sorts by `value`, or last if that is NAN. */
void html_number_cell(Buf *out, const char *classes, double value, Str text);
/* Says so if fewer rows were written than the `total`. */
void html_end_table(Buf *out, size_t total);
static inline size_t rows_in_table(size_t total)
{
	return total < MOST_TABLE_ROWS ? total : MOST_TABLE_ROWS;
}

/* Dies unless it is a web address with {commit} in it. */
void check_commit_url(const char *pattern);
/* The short form of a commit, as a link if there is a pattern. `previous` may be empty. */
void html_commit(Buf *out, const PageSettings *settings, Str commit, Str previous);
