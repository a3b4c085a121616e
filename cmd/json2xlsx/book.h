/* A workbook written row by row, in constant memory, with the checks that libxlsxwriter
 * leaves out. */
#pragma once

#include <xlsxwriter.h>

#include "listing/table.h"

/* What a sheet holds under its titles, and the digits that a spreadsheet keeps of a number. */
enum { MAX_ROWS = 1048575, EXACT_DIGITS = 15 };
/* A number that is smaller, or has more whole digits than are kept, is shown with an exponent. */
#define LEAST_IN_DECIMALS 0.01

typedef enum {
	STYLE_HEADER,
	STYLE_WHOLE,
	STYLE_LARGE,
	STYLE_SMALL,
	STYLE_TINY,
	STYLE_CHANGE,
	STYLE_BAD,
	STYLE_DOUBTFUL,
	STYLE_GOOD,
	STYLE_PROSE, /* this and the rest are wrapped */
	STYLE_CAUTION,
	STYLE_COUNT
} Style;

typedef struct {
	lxw_workbook *workbook;
	lxw_format *styles[STYLE_COUNT];
	const char *path;
	VEC(lxw_worksheet *) sheets;
	Map sheet_names;
	Buf text, scratch;
	size_t cut_cells;
} Book;

typedef struct {
	lxw_worksheet *sheet;
	lxw_row_t row;
	lxw_col_t column;
} Cell;

void book_open(Book *book);
/* Under the nearest name to `title` that is legal and not yet taken. */
lxw_worksheet *book_add_sheet(Book *book, const char *title);
/* Writes it to `path`, or to standard output for NULL. */
void book_save(Book *book, const char *path);

void book_check(lxw_error error);
lxw_format *book_number_style(const Book *book, double value);
/* Always text, whatever it looks like. */
void book_write_text(Book *book, Cell cell, Str text, lxw_format *style);
void book_write_number(Cell cell, double value, lxw_format *style);
/* `value` is what readers that do not calculate will see. */
void book_write_formula(Cell cell, const char *formula, double value, lxw_format *style);

/* A sheet for each group of the table. */
void write_data_sheets(Book *book, Table *table, const char *default_title);
/* The answer, the S-curve and the scatter, if any comparison has a ratio. */
void write_chart_sheets(Book *book, Table *table, Strings sides);
