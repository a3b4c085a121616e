/* A row's `name` and `case`, from its keys. */
#pragma once

#include "schema/schema.h"

/* Decides where each key goes. Comes after the last change to the schema. */
void place_keys(Schema *schema);
/* Puts `name` if keys make it, or the grid's heading as `model` if no key names the row. */
void put_row_name(Buf *out, const Schema *schema, const GridRow *row);
/* Appends "FIELD=value FIELD=value". */
void add_row_case(Buf *out, const Schema *schema, const GridRow *row);
/* Where two rows would pass for samples of one test, an unknown number in which they differ becomes
 * a key that stays out of the identity. Any other column that may be a key is then fatal.
 * A key whose numbers would merge rows that are written differently becomes text. */
void settle_doubtful_keys(Schema *schema);
