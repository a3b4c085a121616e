/* Walks the joined table, unpacking both sides of one row at a time. */
#pragma once

#include "join.h"

/* What one side says of one key. */
typedef struct {
	bool present;
	Str *values;  /* a JSON text for each slot, empty if absent */
	Sizes filled; /* the slots that may not be empty */
	/* Of a key that repeats: */
	size_t repeats, failed, usable;
	Doubles *repeated; /* for each metric, its values in the repeats that are usable */
} RowSide;

typedef struct Pairing {
	const Join *join;
	void (*visit)(struct Pairing *pairing, void *context);
	void *context;
	Str key;
	RowSide sides[SIDES];
	Sizes metrics; /* those that are worth a comparison in this row, in order */
} Pairing;

/* Calls `visit` for each row, or where the candidate has arms for each row and arm. */
void each_pairing(const Join *join, void (*visit)(Pairing *pairing, void *context), void *context);
/* Fills the direction, values, match and stated flaws; repeats are resolved as --dup says. */
void pairing_compare(Pairing *pairing, size_t metric, Comparison *comparison);
/* Appends the JSON of a part of the key or of a carried field: the baseline's, if it has one. */
void add_pairing_value(Buf *out, const Pairing *pairing, size_t slot);
