/* Separated values, a row at a time, through libcsv. */
#pragma once

#include <csv.h>

#include "grid/grid.h"

typedef struct {
	Str rest;
	size_t line;          /* the last that was read */
	size_t unclosed_line; /* where a quote opens that never closes; else 0 */
	struct csv_parser parser;
	Document *document;
	bool row_ended;
} CsvReader;

void csv_open(CsvReader *reader, Document *document, Str text, char separator);
/* The next row, which belongs to the document. False at the end. */
bool csv_next(CsvReader *reader, GridRow *row);
void csv_close(CsvReader *reader);
