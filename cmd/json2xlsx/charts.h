/* The sheets for comparisons: the ratios in rising order, candidate against baseline, and the rows
 * that are in neither chart. */
#pragma once

#include "book.h"
#include "chart/pairs.h"

/* Of columns, in characters. */
enum { NUMBER_WIDTH = 12, NAME_WIDTH = 50, SENTENCE_WIDTH = 80 };
enum { LEFT_OUT_LINES = 6 };

typedef struct {
	Book *book;
	Pairs pairs;
	Strings left_out; /* lines that say which rows have no ratio; none if all have */
	Buf names;        /* of the rows, one after another */
	Sizes name_ends;
	const char **labels; /* short names by row, where the axis has room for them; else NULL */
} ChartSheets;

void write_title(Book *book, Cell cell, const char *title, double width);
void write_name(ChartSheets *sheets, Cell cell, size_t pair);
void write_value(const Book *book, Cell cell, double value);

/* Fills `left_out`. */
void word_left_out(ChartSheets *sheets);
/* The line that belongs in the cell's row, if there is one. */
void write_left_out_line(const ChartSheets *sheets, Cell cell);
/* With how many rows are shown, unless all are. */
const char *chart_title(const ChartSheets *sheets, const char *title);
void write_left_out_rows(ChartSheets *sheets);

/* The sheets "S-curve" and "Scatter". */
void write_plots(ChartSheets *sheets);
