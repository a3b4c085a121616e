/* Grids to records, or to their schema: what a tool that reads tables calls. */
#pragma once

#include "schema/correction.h"
#include "schema/row.h"

/* How one grid is read. */
typedef struct {
	/* Takes each row: its members but for `case`, which is given apart. */
	void (*write)(Str members, Str case_text, Place place, void *context);
	void *context;
	Corrections *shipped;            /* may be NULL */
	bool is_fixed, keeps_unreadable; /* as in a Schema */
} TableJob;

/* All zero but for `decimal` is ready for use. It lasts as long as the program. */
typedef struct {
	/* From the command line. */
	int decimal; /* a DecimalMark, or -1 to let the numbers show it */
	bool shows_schema;
	const char *schema_file;
	Strings roles, renames;

	Corrections corrections;
	Map headers;                            /* of all tables so far */
	Strings shown;                          /* what was first printed for each of those */
	Occurrences occurrences;                /* the headings and headers of this file's tables */
	size_t table, plain_tables, empty_rows; /* in this file */
} TableReader;

/* clang-format off */
#define SCHEMA_OPTIONS(reader) \
	{"show-schema", 0, NULL, OPT_FLAG, &(reader).shows_schema, "print what the columns are taken for, as YAML"}, \
	{"schema", 0, "FILE", OPT_TEXT, &(reader).schema_file, "read tables by this schema"}, \
	{"column", 0, "PATTERN=ROLE", OPT_LIST, &(reader).roles, "give the columns with such a header a role"}
/* clang-format on */

/* Comes after the command line is parsed. */
void tables_start(TableReader *reader);
/* The guess, with what is shipped and then the user's corrections on top. */
Schema tables_schema(TableReader *reader, Schema schema, const TableJob *job);
/* Writes the grid's rows, or prints its schema. */
void tables_read(TableReader *reader, Document *document, Grid *grid, const TableJob *job);
/* Says what was left out of the file. */
void tables_end_file(TableReader *reader, const char *file);
/* Dies if a correction matched no column. */
void tables_finish(const TableReader *reader);
