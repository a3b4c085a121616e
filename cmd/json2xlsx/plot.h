/* How a workbook's charts look. */
#pragma once

#include "book.h"

/* `x` and `y` name the axes, and may be NULL. */
lxw_chart *plot_new(Book *book, uint8_t type, const char *title, const char *x, const char *y);
/* Two columns of a sheet, from the row under their titles. */
lxw_chart_series *plot_add_series(lxw_chart *chart, const char *name, const lxw_worksheet *sheet,
                                  lxw_col_t x, lxw_col_t y, size_t rows);
void plot_mark_points(lxw_chart_series *series);
void plot_as_line(lxw_chart_series *series);
/* As the dashed line on which the two sides are equal. */
void plot_as_parity(lxw_chart_series *series);
