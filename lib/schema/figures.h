/* Cells that hold several numbers, as "33 / 62" and "77% (534)" do. Each number gets a column. */
#pragma once

#include "schema/schema.h"

/* The first of them, or all of the cell if it has no more than one. */
Str first_figure(Str cell);
/* Whether split_figures() made the column for a number after the first. */
bool is_further_figure(Str header);
/* Splits such columns of results in the grid, which `guess` is for. Returns whether it had any. */
bool split_figures(Document *document, Grid *grid, const Schema *guess);
