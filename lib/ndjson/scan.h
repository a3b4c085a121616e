/*
 * Finds and validates the top-level fields of a JSON object, building no tree.
 *
 * Records in a stream nearly always repeat the names of the one before. The scanner remembers the
 * bytes between the values, and while they repeat it compares them instead of parsing. `shape`
 * changes whenever the names may have, so callers can keep what they worked out for a shape.
 */
#pragma once

#include <stdint.h>

#include "base/buf.h"
#include "io/quote.h"

enum { MAX_FIELDS = 16384, MAX_NESTING = 200 };

typedef enum {
	VALUE_NULL,
	VALUE_BOOL,
	VALUE_NUMBER,
	VALUE_STRING,
	VALUE_ARRAY,
	VALUE_OBJECT
} ValueType;

typedef struct {
	Str name; /* decoded */
	Str json; /* the value as written */
	ValueType type;
	bool escaped; /* a string with a backslash in it */
} Field;

/* All zero is ready for use. Fields point into the scanned text, and last until the next scan. */
typedef struct {
	VEC(Field) fields;
	Str text; /* strict JSON on one line */
	uint64_t shape;
	Place place; /* set by whoever read it */

	VEC(Str) gaps; /* the bytes before each value, and after the last */
	Buf gap_text, name_text, tidied;
} Record;

typedef struct {
	const char *at;
	const char *problem;
	Str subject; /* the field that it concerns, if any */
} ScanError;

/*
 * Scans the object that starts `text`, which is UTF-8 and ends in NUL and TEXT_PADDING. Returns its
 * end, or NULL with `error` set. Bare NaN and Infinity become null.
 */
const char *record_scan(Record *record, const char *text, ScanError *error);
/* Scans text that is known to be a record. */
void record_rescan(Record *record, const char *text) __attribute__((nonnull));
void record_release(Record *record);
/* A `shape` that no record has had. */
uint64_t new_shape(void);

/* Removes the next element from `items`, which starts as an array that has been scanned. */
bool array_next(Str *items, Str *element);
/* Copies JSON with bare NaN and Infinity as null and, if `compact`, with no space
 * between tokens. */
void tidy_json(Buf *out, Str json, bool compact);
