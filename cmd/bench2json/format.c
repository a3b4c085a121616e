#include "format.h"

#include <math.h>

#include "base/number.h"
#include "io/output.h"
#include "io/quote.h"
#include "records/field.h"

Buf *begin_measurement(Input *input)
{
	input->records++;
	return record_begin();
}

Buf *begin_sample(Input *input, Str name)
{
	Buf *out = begin_measurement(input);
	put_text(out, "name", name);
	if (input->arm)
		put_string(out, "arm", input->arm);
	return out;
}

void end_record(const Input *input)
{
	put_string(output(), "source", input->path);
	record_end();
}

void end_sheet_record(const Input *input)
{
	if (sheet_column(&input->sheet, "source"))
		record_end();
	else
		end_record(input);
}

Sheet *sheet_of(Input *input)
{
	if (!input->json && !input->sheet.separator)
		sheet_parse(&input->sheet, input->path, input->text);
	return input->json ? NULL : &input->sheet;
}

void put_microseconds(Buf *out, const char *name, double value, int power)
{
	put_number(out, name, number_shift(value, power + 6));
}

int time_unit_power(const Input *input, const char *unit)
{
	static const char *const units[] = {"s|sec|second", "ms", "us|µs", "ns"};
	for (int i = 0; i < (int)COUNT(units); i++)
		if (str_among(str_trim(str(unit)), units[i]))
			return -3 * i;
	die_at((Place){input->path, 0}, "unknown unit of time '%s'", unit);
}

const char *optional_text(const json_t *object, const char *key)
{
	return str(json_string_value(json_object_get(object, key))).p;
}

const char *required_text(const Input *input, const json_t *object, const char *key)
{
	if (!*optional_text(object, key))
		die_at((Place){input->path, 0}, "entry %zu has no text under \"%s\"",
		       input->records + input->passed_over + 1, key);
	return optional_text(object, key);
}

const json_t *required_array(const Input *input, const json_t *object, const char *key)
{
	const json_t *array = json_object_get(object, key);
	if (!json_is_array(array))
		die_at((Place){input->path, 0}, "expected an array under \"%s\"", key);
	return array;
}

double number_of(const Input *input, const json_t *value, const char *what)
{
	if (json_is_number(value))
		return json_number_value(value);
	Str text = str_trim(str(json_string_value(value)));
	double number;
	if (number_parse(text, &number))
		return number;
	if (value && !json_is_null(value) && !(json_is_string(value) && is_placeholder(text)))
		die_at((Place){input->path, 0}, "\"%s\" must be a number, got %s", what,
		       json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT));
	return NAN;
}

const json_t *first_in(const json_t *object, const char *key)
{
	return json_array_get(json_object_get(object, key), 0);
}

/* jansson's own writer would turn 0.1 into 0.10000000000000001. */
static void add_value(Buf *out, const json_t *value)
{
	if (json_is_object(value)) {
		buf_char(out, '{');
		put_json_members(out, value, "");
		buf_char(out, '}');
	} else if (json_is_array(value)) {
		buf_char(out, '[');
		for (size_t i = 0; i < json_array_size(value); i++) {
			buf_puts(out, i ? "," : "");
			add_value(out, json_array_get(value, i));
		}
		buf_char(out, ']');
	} else if (json_is_string(value)) {
		quote_json(out, (Str){json_string_value(value), json_string_length(value)});
	} else if (json_is_integer(value)) {
		buf_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
	} else if (json_is_real(value)) {
		add_number(out, json_real_value(value));
	} else {
		buf_puts(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
	}
}

void put_json_value(Buf *out, Str name, const json_t *value)
{
	put_name(out, name);
	add_value(out, value);
}

void put_json_members(Buf *out, const json_t *object, const char *except)
{
	json_t *members = (json_t *)object; /* jansson's iterators change nothing, but do not say so */
	for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at))
		if (!str_among(str(json_object_iter_key(at)), except))
			put_json_value(out, str(json_object_iter_key(at)), json_object_iter_value(at));
}
