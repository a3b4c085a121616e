/* Names for the rows of a chart. What all rows share is said once, and left out of each. */
#pragma once

#include "base/map.h"
#include "chart/abridge.h"
#include "ndjson/field.h"
#include "stats/sort.h"

/* All zero is empty. */
typedef struct {
	Map parts;             /* each distinct value of a field, behind a byte for the field */
	Sizes uses;            /* how many rows have each part */
	Sizes listed;          /* the parts of one row after another */
	Sizes ends;            /* where each row's parts end */
	NameFamilies families; /* of the distinct first parts that are long */
	Buf part, scratch;
} RowNames;

/* Adds a row, named by its identity less the fields in `except`, which may be NULL, and then by
 * `suffix`, if that is not empty. */
void row_names_add(RowNames *names, const Record *record, Words except, Str suffix);
void row_names_release(RowNames *names);

/* The texts below last as long as the program. */

/* What sets the row apart, or all of its name if nothing does. */
const char *row_name_own(const RowNames *names, size_t row);
const char *row_name_whole(const RowNames *names, size_t row);
const char *row_names_shared(const RowNames *names);

/* For where room is short: names without the fields that are not needed to tell some rows apart,
 * and without the path that they all start with. */
typedef struct {
	const RowNames *names;
	uint32_t dropped; /* a bit for each field */
	Str path;         /* "BenchmarkSort/" */
} ShortNames;

/* `rows` are those to be told apart; NULL means the first `count`. */
ShortNames short_names_for(const RowNames *names, const Ranked *rows, size_t count);
const char *short_name(const ShortNames *brief, size_t row);
/* The same, shortened further if it is wider than `width`. */
const char *short_name_within(const ShortNames *brief, size_t row, double width);
/* What the rows share, with the path. */
const char *short_names_shared(const ShortNames *brief);
