/* The layout of a chart with a row for each name: the name, a plot, and a figure on the right. */
#pragma once

#include "chart/axis.h"

typedef struct {
	Strings names, figures; /* the caller adds these, and then lays them out */
	int name_lines;         /* above each plot; 0 if a name is beside its plot */
	double height, name_width;
	double left, right; /* of the plot */
} RowLayout;

/* Names are shortened, but take more room rather than become alike. */
void rows_lay_out(RowLayout *layout, const Canvas *canvas, double plot_height);
/* Draws the texts of the row, which starts at canvas->y, and moves on. Returns the level of the
 * middle of its plot. */
double row_draw_texts(Canvas *canvas, const RowLayout *layout, size_t row,
                      const char *figure_classes);
void rows_release(RowLayout *layout);
