/* Builds JSON objects in a buffer, field by field. */
#pragma once

#include "ndjson/scan.h"

/* Starts a record on standard output and returns the buffer to put its fields in. */
Buf *record_begin(void);
void record_end(void);

/* A comma if one is due, the name and the colon. */
void put_name(Buf *out, Str name);
/* The same, faster, for the program's own names, which need no escapes. */
static inline void put_plain_name(Buf *out, const char *name)
{
	size_t n = strlen(name);
	char *p = buf_room(out, n + strlen(",\"\":"));
	if (out->n && p[-1] != '{')
		*p++ = ',';
	*p++ = '"';
	p = mempcpy(p, name, n);
	*p++ = '"';
	*p++ = ':';
	out->n = (size_t)(p - out->p);
}

static inline void put_json(Buf *out, const char *name, Str json)
{
	put_plain_name(out, name);
	buf_add(out, json);
}

static inline void put_if_any(Buf *out, const char *name, Str json)
{
	if (json.n)
		put_json(out, name, json);
}

/* `array` is empty, or a whole array of strings, as it is afterwards. */
void array_add_text(Buf *array, Str text);

void put_text(Buf *out, const char *name, Str text);
void put_string(Buf *out, const char *name, const char *text); /* NULL is null */
void put_number(Buf *out, const char *name, double value);     /* NAN and infinities are null */
void put_count(Buf *out, const char *name, size_t count);
void put_bool(Buf *out, const char *name, bool value);
/* A value alone, after put_name. */
void add_number(Buf *out, double value);
/* A field as it was read; nothing for NULL. */
void put_field(Buf *out, const Field *field);
/* Fields that were put in another buffer. */
void put_members(Buf *out, Str members);
/* The record's fields, but for those named in `except`, which may be NULL. */
void put_fields_except(Buf *out, const Record *record, Words except);

/* The fields that a filter writes itself, and whether the last shape had any of them. */
typedef struct {
	Words names;
	uint64_t shape;
	bool present;
} Replaced;

/* Like put_fields_except, for a stream: a record with none of the names goes out byte for byte. */
void pass_on_fields(Buf *out, const Record *record, Replaced *replaced);

/* What is between a record's braces. */
static inline Str record_members(const Record *record)
{
	return str_trim((Str){record->text.p + 1, record->text.n - 2});
}
