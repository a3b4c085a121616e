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
/* Opens a details element, which the caller closes. */
void html_begin_fold(Buf *out, const char *heading, size_t count, const char *classes, bool open);

/* Dies unless it is a web address with {commit} in it. */
void check_commit_url(const char *pattern);
/* The short form of a commit, as a link if there is a pattern. `previous` may be empty. */
void html_commit(Buf *out, const PageSettings *settings, Str commit, Str previous);
