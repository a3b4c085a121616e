/* Markdown as raw lines: for what the parser drops without a word, and for bounding its work. */
#pragma once

#include "page/document.h"

typedef struct {
	Str text;
	bool is_delimiter; /* looks like |---|---| */
	bool accounted;    /* the parser made it part of a table or of code */
} PageLine;

typedef VEC(PageLine) PageLines;

/* Dies if the text would take the parser too much time or memory. */
PageLines split_lines(const char *name, Str text);
size_t count_cells(Str line);
bool is_delimiter_row(Str line);
