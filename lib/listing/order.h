/* Sorting by fields: numbers by value, then text by bytes, and null last in either direction.
 * Stable. */
#pragma once

#include "ndjson/field.h"

typedef struct {
	Lookup field;
	bool downward;
} SortKey;

typedef struct {
	double number; /* NAN unless it is one */
	Str text;
} SortValue;

typedef struct {
	VEC(SortKey) keys;
	VEC(SortValue) values; /* for each record, one for each key */
	Arena text;
} Order;

/* `fields` are names, with "-" before those that sort downward. */
Order order_by(Strings fields);
void order_add(Order *order, const Record *record);
/* Rearranges `items`, one for each record added. */
void order_apply(const Order *order, void *items, size_t count, size_t size);
void order_release(Order *order);
