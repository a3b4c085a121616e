/*
 * Rows under aligned columns, fitted to the screen. The least useful columns are left out first,
 * and a column with nothing in it always. Labels are never cut: those that do not fit go on a line
 * above their row.
 */
#pragma once

#include "screen.h"

typedef enum {
	COLUMN_LABEL,
	COLUMN_TEXT, /* long cells may be cut */
	COLUMN_NUMBER,
	COLUMN_PICTURE,
} ColumnKind;

typedef enum { NEED_SLIGHT, NEED_LOW, NEED_MIDDLE, NEED_HIGH, NEED_UTMOST, NEED_COUNT } Need;

typedef struct {
	Str title;
	ColumnKind kind;
	Need need;
	size_t widest; /* of its cells; 0 if all are empty */
	size_t width;  /* once fitted; 0 if it is left out */
} GridColumn;

typedef struct {
	Str text;
	Ink ink;
} Cell;

typedef enum { LINE_ROW, LINE_HEADING, LINE_NOTE } LineKind;

typedef struct {
	LineKind kind;
	size_t first_cell;
} Line;

/* All zero is empty. Add the columns, then the lines. */
typedef struct {
	VEC(GridColumn) columns;
	VEC(Line) lines;
	VEC(Cell) cells;
	Buf cell; /* where the caller puts the text of the next cell, heading or note */
	size_t next_column;
	Buf visible;
	Arena text;
} Grid;

void grid_add_column(Grid *grid, Str title, ColumnKind kind, Need need);
/* Each of these takes the text in grid->cell, and empties it. */
void grid_end_cell(Grid *grid, Ink ink);
void grid_end_heading(Grid *grid, Ink ink);
void grid_end_note(Grid *grid, Ink ink);

void grid_add_text(Grid *grid, Str text, Ink ink);
void grid_add_figure(Grid *grid, Str metric, double value, int digits, Ink ink);

/* Sets the columns' widths. */
void grid_fit(Grid *grid);
/* Fits it and writes it. */
void grid_write(Grid *grid);
void grid_release(Grid *grid);

enum { COLUMN_GAP = 2 };
