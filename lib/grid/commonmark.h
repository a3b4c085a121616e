/* cmark-gfm, with tables, and with a bound on its work. */
#pragma once

#define CMARK_NO_SHORT_NAMES
#include <cmark-gfm.h>

#include "grid/page.h"

/* Dies if the text would take the parser too much time or memory. The caller frees the tree. */
cmark_node *commonmark_parse(const char *file, Str text);
bool is_fenced_code(cmark_node *node);
/* How many cells a line of a table has. The parser pads and cuts rows without a word. */
size_t written_cells(Str line);
/* Whether it is such as |---|:-:|. */
bool is_delimiter_row(Str line);
