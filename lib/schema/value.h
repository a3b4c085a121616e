/* Which field a cell's quantity goes to, and in which unit. */
#pragma once

#include "schema/schema.h"

/* What a row says of its own numbers, in columns such as Metric and Unit. Either may be empty. */
typedef struct {
	Str metric, unit;
} RowKind;

/* Sets `given`, `written` and `is_plain`. */
void plan_units(Column *column);
/* Converts the quantity, and appends its field. False if the column cannot hold it. */
bool place_quantity(Buf *field, Quantity *quantity, const Column *column, RowKind kind);
