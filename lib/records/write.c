#include "records/write.h"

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

void put_members_except(Buf *out, Str members, const char *except)
{
	Buf object = {0};
	Record record = {0};
	buf_printf(&object, "{%.*s}", STR_ARG(members));
	record_rescan(&record, buf_str(&object).p);
	put_fields_except(out, &record, except);
	record_release(&record);
	buf_release(&object);
}

void put_fields_except(Buf *out, const Record *record, const char *except)
{
	/* Most shapes have none of the names, and then go out byte for byte. */
	static uint64_t clean_shape;
	static const char *clean_of;
	bool clean = true;
	if (record->shape != clean_shape || except != clean_of)
		for (size_t i = 0; i < record->fields.n && clean; i++)
			clean = !str_among(record->fields.at[i].name, except);
	if (clean) {
		clean_shape = record->shape;
		clean_of = except;
		put_members(out, record_members(record));
		return;
	}
	for (size_t i = 0; i < record->fields.n; i++)
		if (!str_among(record->fields.at[i].name, except))
			put_field(out, &record->fields.at[i]);
}
