/* Which field a cell's quantity goes to, and in which unit. */
#pragma once

#include "schema/schema.h"

/* What a row says of its own numbers, in columns such as Metric and Unit. Either may be empty. */
typedef struct {
	Str metric, unit;
} RowKind;

/* A column's units, parsed once. Each is all zero if there is none. */
typedef struct {
	Unit given, written;
} ColumnUnits;

ColumnUnits units_of(const Column *column);
/* Whether a bare number goes to the column's field as it is. */
bool takes_numbers_as_written(const Column *column, const ColumnUnits *units);
/* Converts the quantity, and appends its field. False if the column cannot hold it. */
bool place_quantity(Buf *field, Quantity *quantity, const Column *column, const ColumnUnits *units,
                    RowKind kind);
