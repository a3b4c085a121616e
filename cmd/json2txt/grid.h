/*
 * Rows under aligned columns, fitted to the screen. The least useful columns are left out first,
 * and a column with nothing in it always. Labels are never cut: those that do not fit go on a line
 * above their row, and if they are many, all do.
 */
#pragma once

#include "report/report.h"
#include "screen.h"

typedef struct {
	Str title;
	ColumnKind kind; /* a label, text, a number or a picture */
	Need need;
	size_t widest; /* of its cells; 0 if all are empty */
	size_t width;  /* once fitted; 0 if it is left out */
} TextColumn;

typedef struct {
	Str text;
	TextInk ink;
} TextCell;

typedef enum { LINE_ROW, LINE_HEADING, LINE_NOTE } LineKind;

typedef struct {
	LineKind kind;
	size_t first_cell;
} Line;

/* All zero is empty. Add the columns, then the lines. */
typedef struct {
	VEC(TextColumn) columns;
	VEC(Line) lines;
	VEC(TextCell) cells;
	bool is_fitted;
	bool is_stacked; /* every row has its labels above it */
	size_t next_column;
	Buf scratch;
	Arena text;
} TextGrid;

void grid_add_column(TextGrid *grid, Str title, ColumnKind kind, Need need);
/* The next cell of a row. */
void grid_add_text(TextGrid *grid, Str text, TextInk ink);
/* A heading or a note, unless it is empty. */
void grid_add_line(TextGrid *grid, LineKind kind, Str text, TextInk ink);

/* Sets the columns' widths, once. */
void grid_fit(TextGrid *grid);
/* Whether a row's labels fit in their columns. */
bool grid_labels_fit(const TextGrid *grid, const TextCell *row);
/* Fits it and writes it. */
void grid_write(TextGrid *grid);
void grid_release(TextGrid *grid);

enum { COLUMN_GAP = 2, STACKED_INDENT = 2 };
