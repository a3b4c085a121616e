/* Finds the tables in the rows of a sheet, where nothing marks a title or a header. */
#pragma once

#include "grid/grid.h"

/* So many rows show the shape of a sheet. */
enum { SAMPLE_ROWS = 50 };

/* The commonest width above 1 among the first rows, and how many have it. */
size_t usual_width(GridRows rows, size_t *count);
/* The place of the first row that is no title. No row is empty, and there is one at least. */
size_t first_table_row(GridRows rows);
/* Adds a grid like `model` for each table, and frees `rows`. */
void add_blocks(Document *document, GridRows rows, const Grid *model);
