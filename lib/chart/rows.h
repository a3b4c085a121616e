/* The layout of a chart with a row for each name: the name, a plot, and a figure on the right. */
#pragma once

#include "chart/axis.h"

typedef struct {
	bool stacked; /* each name has a line to itself, above its plot */
	double height;
	double name_width;
	double left, right; /* of the plot */
} RowLayout;

/* The widths are those of the longest name and figure; `plot_height` is that of one row's plot. */
RowLayout row_layout(const Canvas *canvas, double name_width, double figure_width,
                     double plot_height);
/* The width that is left for the name of a row with this figure. */
double row_name_room(const Canvas *canvas, const RowLayout *layout, const char *figure);
/* Draws the texts of the row that starts at canvas->y, and moves on. Returns the level of the
 * middle of its plot. */
double row_draw_texts(Canvas *canvas, const RowLayout *layout, const char *name, const char *figure,
                      const char *figure_classes);
