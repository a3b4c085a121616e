/* Text that is lined up for people, with spaces or box-drawing bars. */
#pragma once

#include "grid/grid.h"

/* A sample is the first rows, for counting cells, so it gets no empty ones but a header's corner.
 */
GridRows aligned_rows(Document *document, Str text, const char *separator, bool is_sample);
/* Leaves out a line such as "-----  ---" or "+===+", or with no text at all. */
void add_unless_rule(GridRows *rows, GridRow row);
