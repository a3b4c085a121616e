/*
 * Identity, and keys made of it. In a key 8, 8.0 and "8" are equal, as are null and absent.
 * A key has a line for each field that is there: a byte for its place in the spec, then its text.
 */
#pragma once

#include "ndjson/field.h"
#include "records/role.h"

typedef struct {
	const Field *field;
	size_t part;
} KeyField;

/* All zero has no parts, and gives every record the same key. */
typedef struct {
	Strings parts;
	VEC(KeyField) present; /* in the last record keyed */
	uint64_t shape;
	Buf key;
} KeySpec;

void key_spec_add(KeySpec *spec, const char *name);
void key_spec_add_all(KeySpec *spec, Strings names);
/* Adds the identity fields, but for those in `except`, which may be NULL. */
void key_spec_identity(KeySpec *spec, Words except);
void key_spec_release(KeySpec *spec);

/* Valid until the next call with this spec. */
Str key_of(KeySpec *spec, const Record *record);
/* Whether a string without escapes stands in a key as it is. */
bool key_keeps_text(Str text);
/* Removes the first line of a key, and returns its text, still escaped as in JSON. */
Str key_next(Str *key, size_t *part);
/* A key as a message shows it: name=a, batch=8. */
const char *key_describe(const KeySpec *spec, Str key);
/* The key's fields from the last record keyed, as a record that lasts as long as the program. */
const Record *key_keep_fields(const KeySpec *spec);
