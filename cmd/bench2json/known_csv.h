/*
 * CSV whose columns a program fixed, read a row at a time. Unlike a sheet it is not guessed at: the
 * header is the line that names the required columns, whatever the program printed around it.
 * A column goes by its field, which is its header in snake case.
 */
#pragma once

#include "format.h"

typedef struct {
	Input *input;
	char separator;
	DecimalMark mark;
	Map fields;    /* numbered as the columns are */
	Cells headers; /* as written */
	GridRow row;   /* the current one; each cell ends in NUL */

	Words required;
	Strings required_words;
	Lines lines;
	size_t needed; /* cells up to the last that is required */
	Arena header_text;
	Document row_text;
	size_t strays;
	Str crash;
} KnownCsv;

bool has_csv_header(Input *input, Words required);
/* Whether there is such a header, and `is_wanted` takes the row under it. */
bool first_row_is(Input *input, Words required, bool (*is_wanted)(const KnownCsv *csv));
/* Dies if there is no such header. */
void known_csv_open(KnownCsv *csv, Input *input, Words required);
/* Moves to the next row. One that is cut off is fatal. */
bool known_csv_next(KnownCsv *csv);
/* Reports the lines that were no rows. One that tells of a crash becomes a failed result. */
void known_csv_close(KnownCsv *csv);

/* An absent cell is empty, or NAN; any other that is no number is fatal. */
Str cell_text(const KnownCsv *csv, const char *field);
double cell_number(const KnownCsv *csv, const char *field);
/* The row as an object of strings, which the caller frees. Numbers lose their locale. */
json_t *row_object(const KnownCsv *csv);
