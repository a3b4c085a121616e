#include "ndjson/write.h"

#include <math.h>

#include "base/number.h"
#include "io/output.h"
#include "io/quote.h"

Buf *record_begin(void)
{
	buf_char(output(), '{');
	return output();
}

void record_end(void)
{
	buf_add(output(), STR("}\n"));
	output_commit();
}

static void put_comma(Buf *out)
{
	if (out->n && out->p[out->n - 1] != '{')
		buf_char(out, ',');
}

void put_name(Buf *out, Str name)
{
	put_comma(out);
	quote_json(out, name);
	buf_char(out, ':');
}

void put_text(Buf *out, const char *name, Str text)
{
	put_plain_name(out, name);
	quote_json(out, text);
}

void put_string(Buf *out, const char *name, const char *text)
{
	if (text)
		put_text(out, name, str(text));
	else
		put_json(out, name, STR("null"));
}

void add_number(Buf *out, double value)
{
	if (isfinite(value))
		number_format(out, value);
	else
		buf_add(out, STR("null"));
}

void put_number(Buf *out, const char *name, double value)
{
	put_plain_name(out, name);
	add_number(out, value);
}

void put_count(Buf *out, const char *name, size_t count)
{
	put_number(out, name, (double)count);
}

void put_bool(Buf *out, const char *name, bool value)
{
	put_json(out, name, value ? STR("true") : STR("false"));
}

void put_field(Buf *out, const Field *field)
{
	if (!field)
		return;
	put_name(out, field->name);
	buf_add(out, field->json);
}

void put_members(Buf *out, Str members)
{
	if (members.n)
		put_comma(out);
	buf_add(out, members);
}

void array_add_text(Buf *array, Str text)
{
	if (array->n)
		array->p[array->n - 1] = ',';
	else
		buf_char(array, '[');
	quote_json(array, text);
	buf_char(array, ']');
}

void put_fields_except(Buf *out, const Record *record, Words except)
{
	for (size_t i = 0; i < record->fields.n; i++)
		if (!is_one_of(record->fields.at[i].name, except))
			put_field(out, &record->fields.at[i]);
}

void pass_on_fields(Buf *out, const Record *record, Replaced *replaced)
{
	if (replaced->shape != record->shape) {
		replaced->shape = record->shape;
		replaced->present = false;
		for (size_t i = 0; i < record->fields.n; i++)
			replaced->present |= is_one_of(record->fields.at[i].name, replaced->names);
	}
	if (replaced->present)
		put_fields_except(out, record, replaced->names);
	else
		put_members(out, record_members(record));
}
