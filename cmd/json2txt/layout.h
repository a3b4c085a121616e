/*
 * Reports on a terminal: rows under aligned columns, fitted to the screen. The least useful columns
 * are left out first, and a column with nothing in it always. Labels are never cut: those that do
 * not fit go on a line above their row, and if they are many, all do.
 */
#pragma once

#include "report/report.h"
#include "screen.h"

enum { COLUMN_GAP = 2, STACKED_INDENT = 2 };

typedef struct {
	Str title;
	ColumnKind kind; /* a label, text, a number, a picture or a remark */
	Need need;
	size_t widest; /* of its cells; 0 if all are empty, and for a remark */
	size_t width;  /* once fitted; 0 if it is left out */
	Str text;      /* in the row at hand */
	TextInk ink;
} TextColumn;

typedef VEC(TextColumn) TextColumns;

/* Sets their widths. `labels` has the width of each row's widest label. Returns whether every row
 * is to have its labels above it. */
bool fit_columns(TextColumns columns, Sizes labels);
/* Draws the cell's picture, if it has one, in its text. */
void draw_picture(ReportCell *cell);
/* Lays out any report. Without `all`, only the first few rows of a routine group are shown. */
void write_report(const Report *report, bool all);
