/*
 * What a grid means: for each column a field, a role and a unit. The rules in guess.c make the
 * first version, and a user's corrections go on top. Everything else follows from the schema and
 * from one row's own cells.
 */
#pragma once

#include "base/map.h"
#include "grid/grid.h"
#include "records/builder.h"
#include "text/quantity.h"

typedef enum {
	COLUMN_UNKNOWN,
	COLUMN_METRIC,
	COLUMN_SPREAD,
	COLUMN_KEY,
	COLUMN_REPEAT,
	COLUMN_STATUS,
	COLUMN_CONTEXT,
	COLUMN_IGNORE,
} ColumnRole;

/* Placeholders and words such as OOM are of no type, since they may stand in any column. */
typedef enum {
	CELLS_NUMBER = 1 << 0,
	CELLS_AMOUNT = 1 << 1, /* 12 ms, 4.7k */
	CELLS_FIGURE = 1 << 2, /* 10 - 12, 1920x1080 */
	CELLS_WORD = 1 << 3,
	CELLS_DATE = 1 << 4,
	CELLS_ISO_DATE = 1 << 5,
	CELLS_LOWER = 1 << 6, /* an amount whose unit says which way is better */
	CELLS_HIGHER = 1 << 7,
	CELLS_FRACTION = 1 << 8, /* a number that is not whole */
	CELLS_SEVERAL = 1 << 9,  /* 33 / 62 */
} CellTypes;

/* As a unit: that which each row states, in a column such as Unit or Metric. */
#define UNIT_OF_ROW "row"

/* Its texts last as long as the program, or as the grid. */
typedef struct {
	Str header;
	const char *field; /* a final * stands for the name of a cell's unit */
	ColumnRole role;
	Better better;    /* of a metric */
	const char *unit; /* of a bare number; NULL if there is none */
	const char *why;

	const char *own;  /* the header in snake case, which no other column has */
	const char *stem; /* the same without its unit */
	int scale;        /* the header's power of ten */
	DecimalMark mark;
	unsigned cells; /* CellTypes */
	bool is_text;   /* even where it looks like a number, as a version does */
	bool is_label;  /* a key that names its row, if no column is made for that */
	bool may_be_key;
	bool yields_to_row;  /* no header names a metric, so the row's name may */
	const char *caution; /* if the role is a doubtful guess */
	enum { IN_OWN_FIELD, IN_NAME, IN_CASE } part; /* where a key goes */

	/* Worked out for writing, after the last change: */
	Unit given, written; /* each is all zero if there is none */
	bool is_plain;       /* a bare number is written as it is */
	bool is_spread;      /* a comparer would take its field for one */
	bool is_verbatim, keeps_copy;
	bool has_warned; /* of a doubtful reading */
} Column;

typedef struct {
	const Grid *grid;
	VEC(Column) columns;
	size_t first_result; /* keys left of this may go into the name */
	Str key_fields;      /* as JSON; empty for none */
	bool is_corrected;   /* a user has changed the guess */
	bool is_fixed; /* the fields are those of a published layout, and nothing is added to them */
	bool keeps_unreadable; /* such a cell stays text, and gives its row no status */
} Schema;

static inline bool holds_results(const Column *column)
{
	return column->role == COLUMN_UNKNOWN || column->role == COLUMN_METRIC ||
	       column->role == COLUMN_SPREAD;
}

static inline bool has_unit_of_row(const Column *column)
{
	return column->unit && strcmp(column->unit, UNIT_OF_ROW) == 0;
}

/* `decimal` is a DecimalMark, or -1 to let the numbers show it. The caller frees `columns.at`. */
Schema schema_guess(const Grid *grid, int decimal);
