/*
 * CSV whose columns a program fixed, read a row at a time. Unlike a Sheet it is not guessed at: the
 * header is the line that names the required columns, whatever the program printed around it.
 */
#pragma once

#include "../format.h"

typedef struct {
	Input *input;
	Words required;
	Lines lines;
	char separator;
	DecimalMark mark;
	Map columns;          /* the headers in small letters */
	Sizes places;         /* where each of them stands in a row */
	size_t width, needed; /* cells in the header, and up to the last that is required */
	VEC(Str) cells;
	Arena text;
	bool row_ended;
	size_t strays;
} Export;

bool has_header(Input *input, Words required);
/* Dies if there is no such header. */
void export_open(Export *export, Input *input, Words required);
/* Moves to the next row. One that is cut off is fatal. */
bool export_next(Export *export);
void export_close(Export *export);

/* `header` is in small letters. An absent cell is empty, or NAN; any other that is no number is
 * fatal. */
Str export_text(const Export *export, const char *header);
double export_number(const Export *export, const char *header);
/* The row as an object of strings, which the caller frees. Numbers lose their locale. */
json_t *export_object(const Export *export);
