/* A record's values. Wherever a Field is taken, NULL stands for one that is absent. */
#pragma once

#include "ndjson/scan.h"

/* The field of this name or, failing that, the one that differs only in case or outer spaces. */
const Field *record_find(const Record *record, Str name);
static inline const Field *record_get(const Record *record, const char *name)
{
	return record_find(record, str(name));
}

/* A name to look up in many records: it searches again only when their shape changes. */
typedef struct {
	const char *name;
	uint64_t shape;
	const Field *field;
} Lookup;

static inline const Field *look_up(Lookup *lookup, const Record *record)
{
	if (lookup->shape != record->shape) {
		lookup->shape = record->shape;
		lookup->field = record_get(record, lookup->name);
	}
	return lookup->field;
}

static inline bool field_is_null(const Field *field)
{
	return !field || field->type == VALUE_NULL;
}
/* The value as JSON; "null" if absent. */
static inline Str field_json(const Field *field)
{
	return field ? field->json : STR("null");
}
/* A string without its quotes, escapes left as they are; other values as they are. */
static inline Str json_bare(Str json)
{
	return json.n && *json.p == '"' ? (Str){json.p + 1, json.n - 2} : json;
}
/* The same of a field, and empty for null. */
static inline Str field_bare(const Field *field)
{
	return field_is_null(field) ? STR("") : json_bare(field->json);
}

/* Like field_bare, with escapes decoded into `scratch` if there are any. */
Str field_text(const Field *field, Buf *scratch);
/* The same in memory that lasts as long as the program. */
const char *field_keep(const Field *field);
bool field_is_true(const Field *field);
/* A number, or a string that holds one. NAN for null and for placeholders; other values
 * are fatal. */
double field_number(const Record *record, const Field *field);
/* The same as a count: 0 for none, and never so large that a sum of them could overflow. */
size_t field_count(const Record *record, const Field *field);
/* Like field_number, with NAN for anything that is not a finite number. */
double field_number_or_nan(const Field *field);
static inline double record_number(const Record *record, const char *name)
{
	return field_number(record, record_get(record, name));
}
static inline double record_number_or_nan(const Record *record, const char *name)
{
	return field_number_or_nan(record_get(record, name));
}
/* Whether `text` is one of the ways people write "no value". */
bool is_placeholder(Str text);
/* A copy of its fields that lasts as long as the program. */
Record *record_keep(const Record *record);
/* Dies if every field of the record is null: whatever wrote it measured nothing. */
void refuse_blank_record(const Record *record);
