/*
 * Tables as cells of text, whatever they were written in. Each source adds its grids to a
 * Document. What the columns mean is for lib/schema to say.
 */
#pragma once

#include "base/buf.h"

enum { MAX_PAGE_MB = 32, MAX_CAPTIONS = 8, MAX_HEADING_LEVEL = 6 };

/* A row may have fewer cells than its header, or more. They are trimmed. */
typedef struct {
	const Str *cells;
	size_t n, line;
} GridRow;

typedef VEC(GridRow) GridRows;
typedef VEC(Str) Cells;

typedef enum {
	GRID_SHEET, /* separated or aligned text */
	GRID_PAGE,  /* Markdown or HTML, in which prose may stand anywhere */
	GRID_WORKBOOK,
	GRID_JSON,
} GridKind;

typedef struct {
	const char *file;
	GridKind kind;
	char separator;             /* of a sheet */
	Str heading;                /* what tells it from the file's other grids */
	Str captions[MAX_CAPTIONS]; /* the texts above it, nearest first */
	GridRow header;
	GridRows rows;
	size_t shared; /* so many of the last columns were stated once, for the whole file */
} Grid;

/* It owns its grids and all their text. All zero but for `file` is empty. */
typedef struct {
	const char *file;
	VEC(Grid) grids;
	const char *caution; /* about the first lines that were not read; else NULL */
	size_t lost_numbers; /* the first line with one, in rows of a page that make no table; else 0 */
	Cells row;           /* the one being read */
	VEC(Str *) cell_arrays;
	Arena text;
} Document;

static inline Str grid_cell(const GridRow *row, size_t column)
{
	return column < row->n ? row->cells[column] : STR("");
}

/* Whether a person or a program wrote it as text, so that numbers have a locale and rows a width.
 */
static inline bool is_written_out(const Grid *grid)
{
	return grid->kind == GRID_SHEET || grid->kind == GRID_PAGE;
}

/* The first whose header is one of `names`, or NOT_FOUND. */
size_t column_called(const Grid *grid, Words names);
size_t filled_cells(const GridRow *row);
size_t numeric_cells(const GridRow *row);
bool same_cells(const GridRow *a, const GridRow *b);
/* Whether it is a number, perhaps with a unit, under either decimal mark. */
bool is_numeric_cell(Str cell);
/* NULL if there is none. */
const GridRow *first_row_with_number(const Grid *grid);
/* Warns, and returns the warning, if the row is not as wide as the header; else NULL. */
const char *warn_of_width(const Grid *grid, const GridRow *row);

/* Copies the text, trimmed, to the end of the row being read. */
void document_add_cell(Document *document, Str text, size_t line);
GridRow document_end_row(Document *document, size_t line);
/* Takes over the grid's rows, and mends its header as header.c says. */
void document_add_grid(Document *document, Grid grid);
/* Warns of lines that look like rows and are not read, and keeps that as the caution. */
void document_leave_out(Document *document, size_t line, const char *why);
void document_release(Document *document);
/* Whether the row holds only the units of the numbers in the row below it. */
bool is_unit_row(const GridRow *row, const GridRow *below);

/* The sources. Text ends in NUL. */

/* Markdown or HTML. */
void read_page(Document *document, Str text);
/* A quick test, false only if read_page() would find no table. */
bool may_be_page(Str text);
/* Separated or aligned text. */
void read_sheet(Document *document, Str text);
/* Whether the text starts as a table with a number does, and not as prose with commas. */
bool is_sheet(const char *file, Str text);
/* The same, and every one of its first rows has as many cells as the others. */
bool is_even_sheet(const char *file, Str text);
/* An .xlsx file. */
void read_workbook(Document *document, Str bytes);
/* Lines of labelled values. */
void read_log(Document *document, Str text);
/* Whether it has a result, and read_log() would leave out no number. */
bool is_log(Str text);
