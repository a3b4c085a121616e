#include "records/builder.h"

#include "io/quote.h"
#include "ndjson/write.h"
#include "records/role.h"

static ValueType type_of(Str json)
{
	switch (*json.p) {
	case '"':
		return VALUE_STRING;
	case '[':
		return VALUE_ARRAY;
	case '{':
		return VALUE_OBJECT;
	case 't':
	case 'f':
		return VALUE_BOOL;
	case 'n':
		return VALUE_NULL;
	default:
		return VALUE_NUMBER;
	}
}

/* The field of the name with this number, or NULL if the record has none. */
static Field *field_named(const Builder *builder, size_t number)
{
	if (number >= builder->places.n || builder->places.at[number] >= builder->record.fields.n)
		return NULL;
	Field *field = &builder->record.fields.at[builder->places.at[number]];
	return field->name.p == builder->names.keys.at[number].p ? field : NULL;
}

bool builder_has(const Builder *builder, Str name)
{
	return field_named(builder, map_find(&builder->names, name));
}

void builder_set_json(Builder *builder, Str name, Str json)
{
	Record *record = &builder->record;
	size_t number = map_intern(&builder->names, name);
	Field field = {.name = builder->names.keys.at[number],
	               .json = arena_copy(&builder->values, json),
	               .type = type_of(json)};
	field.escaped = field.type == VALUE_STRING && memchr(json.p, '\\', json.n);
	Field *earlier = field_named(builder, number);
	if (earlier) {
		*earlier = field;
		return;
	}
	if (record->fields.n == MAX_FIELDS)
		die_at(record->place, "more fields than the limit of %d", MAX_FIELDS);
	if (number == builder->places.n)
		PUSH(builder->places, 0);
	builder->places.at[number] = record->fields.n;
	PUSH(record->fields, field);
	record->shape = new_shape();
}

void builder_set_text(Builder *builder, Str name, Str text)
{
	builder->scratch.n = 0;
	quote_json(&builder->scratch, text);
	builder_set_json(builder, name, buf_str(&builder->scratch));
}

void builder_set_number(Builder *builder, Str name, double value)
{
	builder->scratch.n = 0;
	add_number(&builder->scratch, value);
	builder_set_json(builder, name, buf_str(&builder->scratch));
}

void builder_set_fields(Builder *builder, const Record *record)
{
	for (size_t i = 0; i < record->fields.n; i++)
		builder_set_json(builder, record->fields.at[i].name, record->fields.at[i].json);
}

void builder_add_input(Builder *builder, Str name, Str json)
{
	while (builder_has(builder, name))
		name = str(displaced_name(name));
	builder_set_json(builder, name, json);
}

const Record *builder_finish(Builder *builder)
{
	Buf *text = &builder->scratch;
	text->n = 0;
	buf_char(text, '{');
	put_fields_except(text, &builder->record, NULL);
	buf_char(text, '}');
	builder->record.text = buf_str(text);
	return &builder->record;
}

void builder_clear(Builder *builder)
{
	if (builder->names.keys.n > MAX_FIELDS)
		builder_release(builder); /* names that never come again would pile up */
	builder->record.fields.n = 0;
	builder->record.shape = new_shape();
	arena_clear(&builder->values);
}

void builder_release(Builder *builder)
{
	free(builder->places.at);
	builder->places = (Sizes){0};
	record_release(&builder->record);
	map_release(&builder->names);
	arena_release(&builder->values);
	buf_release(&builder->scratch);
}
