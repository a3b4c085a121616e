/* Records as rows under columns, sorted, limited and grouped: what the writers share. */
#pragma once

#include "feed/feed.h"
#include "io/spool.h"
#include "listing/gate.h"

typedef struct {
	Strings columns, sort;
	size_t limit;
	bool partial;
	const char *group_by;
	bool group_by_file;
	bool exit_status; /* every record must have a verdict, even those past the limit */
} TableOptions;

#define TABLE_OPTIONS(options)                                                     \
	{"columns",          'c',                                                      \
	 "F[=TITLE],...",    OPT_COMMAS,                                               \
	 &(options).columns, "show these fields; F? may be absent"},                   \
	    {"sort",          's',                                                     \
	     "[-]F,...",      OPT_COMMAS,                                              \
	     &(options).sort, "sort by these fields; - means downward"},               \
	    {"limit", 'n', "N", OPT_COUNT, &(options).limit, "keep the first N rows"}, \
	    PARTIAL_OPTION((options).partial)

typedef struct {
	const char *name;
	Str title;
} Column;

typedef struct {
	SpoolEntry entry;
	size_t group, number; /* `number` counts the records as they were read */
} TableRow;

/* Where a record was read, if that is not the line after the one before. */
typedef struct {
	size_t number;
	Place place;
} TableJump;

typedef struct {
	VEC(Column) columns;
	size_t rows;     /* after --limit */
	Strings groups;  /* titles, in order of first appearance; one untitled if not grouped */
	int exit_status; /* the gate's, if it was asked for */
	Feed feed;       /* at its end, for feed_saw() */

	/* The current row. A cell is NULL where the record lacks the field. */
	Record record;
	const Field **cells;

	Spool spool;
	bool chosen_columns;
	bool
	    is_shaped; /* its columns or rows were chosen or ordered, so it is shown as a plain table */
	TableRow *index; /* NULL unless sorted or grouped */
	VEC(TableJump) jumps;
	size_t next_row;
	uint64_t next_offset, cells_shape;
} Table;

/* Reads all input, while no run is appended to it. Rows of a group then come together. */
void table_load(Table *table, const TableOptions *options, Operands files);
/* For table_load: sorts the rows, keeps the first `kept`, and gathers those by group. */
void table_arrange(Table *table, const TableOptions *options, size_t kept);
/* Moves to the next row; false at the end. */
bool table_next(Table *table);
/* Starts again, for another pass. */
void table_rewind(Table *table);
/* Moves to this row, which is quick if it is the current or the next. Valid until the next move. */
const Record *table_record(Table *table, size_t row);
/* Past the last row of the group, whose rows start at `first`. */
size_t table_group_end(const Table *table, size_t group, size_t first);
void table_release(Table *table);
