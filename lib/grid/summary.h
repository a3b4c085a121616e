/* Figures that stand around a sheet's table, as in "Build time: 12 s". They become one more row. */
#pragma once

#include "grid/grid.h"

/* All zero is empty. */
typedef struct {
	Cells labels, values;
	size_t line;
	bool has_result;
} Summary;

/* False, with nothing taken, unless the row is a label and a number. */
bool summary_take(Summary *summary, const GridRow *row);
/* Adds a grid like `model`, if it has a result. */
void summary_finish(Summary *summary, Document *document, const Grid *model);
