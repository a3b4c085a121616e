/* A record that is put together field by field, and can be read and changed on the way. */
#pragma once

#include "base/map.h"
#include "ndjson/field.h"

/* All zero is empty. Names and values are copied. */
typedef struct {
	Record record; /* for record_get and the like; a Field lasts until the next change */
	Map names;     /* of this record, and of those before builder_clear() */
	Sizes places;  /* where the field of each name is, or was */
	Arena values;
	Buf scratch;
} Builder;

bool builder_has(const Builder *builder, Str name);
/* Each replaces the field of exactly that name in its place, or adds one at the end. */
void builder_set_json(Builder *builder, Str name, Str json); /* `json` is strict, and on one line */
void builder_set_text(Builder *builder, Str name, Str text);
void builder_set_number(Builder *builder, Str name, double value); /* NAN is null */
void builder_set_fields(Builder *builder, const Record *record);
/* Adds a field of the input. If its name is taken, it goes under displaced_name(). */
void builder_add_input(Builder *builder, Str name, Str json);

/* The record with its `text` made; valid until the next change. */
const Record *builder_finish(Builder *builder);
/* Empties it, and keeps its memory for the next record. */
void builder_clear(Builder *builder);
/* Empties it and frees its memory. */
void builder_release(Builder *builder);
