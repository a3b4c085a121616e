/* What a report calls a record. */
#pragma once

#include "ndjson/field.h"

/* Whether this field of the identity goes into the name. */
bool is_in_name(const char *field);
/* What was run, as "model" or "test / layer"; nothing if no field names it. */
void add_record_name(Buf *out, const Record *record);
/* A part of an identity that is not in the name: "package example/p". */
void add_qualifier(Buf *out, Str field, Str value);
/* "ResNet, n150, batch 16": the identity, but for the fields in `except`, which may be NULL. */
void add_identity(Buf *out, const Record *record, Words except);
