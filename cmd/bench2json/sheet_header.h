/* Which row of a sheet is its header, if any is. */
#pragma once

#include "sheet.h"

/* The layout is judged by so many rows. */
enum { SAMPLE_ROWS = 60 };

size_t filled_cells(const Sheet *sheet, SheetRow row);
/* The commonest number of cells in a row, other than one, and in how many rows it stands. */
size_t usual_width(const Sheet *sheet, size_t *rows);
size_t find_header(const Sheet *sheet);
/* Whether the row that would be the header is like those under it. */
bool is_row_of_data(const Sheet *sheet, size_t row);
