/* Separated values as people save them: any common separator, titles above the header, either
 * decimal mark. */
#pragma once

#include "text/numeral.h"
#include "text/snake_case.h"

typedef struct {
	size_t line, first_cell, cell_count;
} SheetRow;

typedef struct {
	Str header;        /* as written */
	const char *field; /* the header in snake case */
	DecimalMark mark;
	bool is_text;
	bool unnamed; /* and, once types are settled, empty too */
} SheetColumn;

typedef struct {
	const char *path;
	char separator; /* 0 until parsed */
	bool named_as_sheet;
	size_t malformed_line; /* of a fault in the quoting; 0 for none */
	bool ends_in_newline;
	VEC(SheetColumn) columns;
	VEC(SheetRow) rows; /* under the header, and not empty */
	VEC(Str) cells;
	Sizes block_lines; /* where a title of its own starts more rows */
	size_t title_rows, header_line;
	size_t title_cells; /* the first of `cells` stand above the header */
	bool has_numeric_header;
	bool lacks_header; /* the columns are then numbered */
	Arena text;
} Sheet;

/* Never fails: whether the text is a sheet at all is for the caller to say. */
void sheet_parse(Sheet *sheet, const char *path, Str text);
void sheet_release(Sheet *sheet);
/* Whether it is a table by its name or by its regularity, and not just prose with commas. */
bool sheet_is_convincing(const Sheet *sheet);
bool sheet_has_number(const Sheet *sheet);
SheetColumn *sheet_column(const Sheet *sheet, const char *field);

Str sheet_cell(const Sheet *sheet, size_t row, const SheetColumn *column);

/* Checks the rows, and decides which columns are numbers. `decimal` is a DecimalMark, or -1 to work
 * it out. */
void sheet_settle_types(Sheet *sheet, int decimal);
/* The same in its three steps. Under a metric, text is fatal. */
void sheet_check_rows(Sheet *sheet);
void sheet_settle_marks(Sheet *sheet, int decimal);
void sheet_settle_column(const Sheet *sheet, SheetColumn *column, bool is_metric);

void sheet_put_cell(Buf *out, const Sheet *sheet, size_t row, const SheetColumn *column);
void sheet_put_row(Buf *out, const Sheet *sheet, size_t row);
