/* How a workbook's charts look. */
#pragma once

#include "book.h"

/* `x` and `y` name the axes, and may be NULL. */
lxw_chart *plot_new(Book *book, uint8_t type, const char *title, const char *x, const char *y);

/* Two columns of a sheet, and rows that are counted from the one under their titles. */
typedef struct {
	const lxw_worksheet *sheet;
	lxw_col_t x, y;
	size_t first, count;
} PlotRange;

/* PLOT_PARITY is the dashed line on which the two sides are equal. */
typedef enum { PLOT_LINE, PLOT_MARKED_LINE, PLOT_MARKS, PLOT_PARITY } PlotLook;

/* `number` picks its colour. */
void plot_add_series(lxw_chart *chart, const char *name, PlotRange range, PlotLook look,
                     size_t number);
