/* JSON and NDJSON, through jansson. */
#include "io/quote.h"
#include "syntax.h"

bool starts_like_json(Str text)
{
	text = str_trim(text);
	bool is_object = str_take(&text, "{");
	if (!is_object && !str_take(&text, "["))
		return false;
	text = str_trim(text);
	return !text.n || strchr(is_object ? "\"}/'" : "{[]\"", *text.p);
}

/* Integers keep every digit, unless one is past 64 bits. `flags` remembers that. */
static json_t *load_strict(Str text, size_t *flags, json_error_t *error)
{
	json_t *json = json_loadb(text.p, text.n, *flags, error);
	if (json || json_error_code(error) != json_error_numeric_overflow)
		return json;
	*flags |= JSON_DECODE_INT_AS_REAL;
	return json_loadb(text.p, text.n, *flags, error);
}

json_t *load_json(Str text, json_error_t *error)
{
	Buf strict = {0};
	tidy_json(&strict, text, false);
	size_t flags = JSON_REJECT_DUPLICATES;
	json_t *json = load_strict(buf_str(&strict), &flags, error);
	if (!json && json_error_code(error) == json_error_duplicate_key) {
		json_error_t later;
		flags &= ~(size_t)JSON_REJECT_DUPLICATES;
		json = load_strict(buf_str(&strict), &flags, &later);
		*error = json ? *error : later;
	}
	buf_release(&strict);
	return json;
}

json_t *parse_json(const Input *input, Str text)
{
	json_error_t error;
	json_t *json = load_json(text, &error);
	if (*error.text)
		die_at((Place){input->path, error.line > 0 ? (size_t)error.line : 0}, "invalid JSON: %s",
		       error.text);
	return json;
}

/* Removes the object that starts `rest`. Most are one line, and only those may hold a bare NaN. */
static json_t *take_object(Str *rest, json_error_t *error)
{
	Str after = *rest, line = str_cut_line(&after);
	json_t *object = load_json(line, error);
	if (object) {
		*rest = str_skip(*rest, line.n);
		return object;
	}
	object = load_strict(*rest, &(size_t){JSON_DISABLE_EOF_CHECK}, error);
	if (object)
		*rest = str_skip(*rest, (size_t)error->position);
	return object;
}

static void gather_objects(Input *input)
{
	size_t line = 1;
	for (Str rest = input->text; rest.n;) {
		while (str_take(&rest, " "))
			continue;
		if (!str_starts(rest, "{") || !starts_like_json(rest)) {
			str_cut_line(&rest);
			line++;
			continue;
		}
		const char *start = rest.p;
		json_error_t error;
		json_t *object = take_object(&rest, &error);
		if (!object) {
			input->objects_error = error;
			input->objects_error.line += (int)line - 1;
			return;
		}
		json_array_append_new(input->objects, object);
		PUSH(input->object_lines, line);
		line += str_count(str_between(start, rest.p), '\n');
	}
}

const json_t *json_objects(Input *input)
{
	if (json_is_array(input->json))
		return input->json;
	if (!input->objects) {
		input->objects = json_array();
		if (input->json)
			json_array_append(input->objects, input->json);
		else if (str_find(input->text, "{"))
			gather_objects(input);
	}
	return input->objects;
}

const json_t *json_object_at(Input *input, size_t index)
{
	const json_t *object = json_array_get(json_objects(input), index);
	input->place.line = index < input->object_lines.n ? input->object_lines.at[index] : 0;
	return object;
}

bool any_object_has(Input *input, const char *key)
{
	const json_t *objects = json_objects(input);
	for (size_t i = 0; i < json_array_size(objects); i++)
		if (json_object_get(json_array_get(objects, i), key))
			return true;
	return false;
}

const char *optional_text(const json_t *object, const char *key)
{
	return str(json_string_value(json_object_get(object, key))).p;
}

const char *required_text(const Input *input, const json_t *object, const char *key)
{
	if (!*optional_text(object, key))
		refuse(input, "entry %zu has no text under \"%s\"", input->records + input->passed_over + 1,
		       key);
	return optional_text(object, key);
}

const json_t *required_array(const Input *input, const json_t *object, const char *key)
{
	const json_t *array = json_object_get(object, key);
	if (!json_is_array(array))
		refuse(input, "expected an array under \"%s\"", key);
	return array;
}

const json_t *required_object(const Input *input, const json_t *object, const char *key)
{
	const json_t *member = json_object_get(object, key);
	if (!json_is_object(member))
		refuse(input, "expected an object under \"%s\"", key);
	return member;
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
		refuse(input, "\"%s\" must be a number, got %s", what,
		       json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT));
	return NAN;
}

double number_at(const Input *input, const json_t *object, const char *key)
{
	return number_of(input, json_object_get(object, key), key);
}

bool says_true(const json_t *value)
{
	return json_is_true(value) || str_eq_nocase(str(json_string_value(value)), STR("true"));
}

const json_t *first_in(const json_t *object, const char *key)
{
	return json_array_get(json_object_get(object, key), 0);
}

bool next_member(Member *member)
{
	/* jansson's iterators change nothing, but do not say so. */
	json_t *object = (json_t *)member->object;
	member->position = member->position ? json_object_iter_next(object, member->position)
	                                    : json_object_iter(object);
	member->key = json_object_iter_key(member->position);
	member->value = json_object_iter_value(member->position);
	return member->position;
}

/* jansson's own writer would turn 0.1 into 0.10000000000000001. */
void add_json(Buf *out, const json_t *value)
{
	if (json_is_object(value)) {
		buf_char(out, '{');
		for (Member at = MEMBERS_OF(value); next_member(&at);) {
			put_name(out, str(at.key));
			add_json(out, at.value);
		}
		buf_char(out, '}');
	} else if (json_is_array(value)) {
		buf_char(out, '[');
		for (size_t i = 0; i < json_array_size(value); i++) {
			buf_puts(out, i ? "," : "");
			add_json(out, json_array_get(value, i));
		}
		buf_char(out, ']');
	} else if (json_is_string(value)) {
		quote_json(out, (Str){json_string_value(value), json_string_length(value)});
	} else if (json_is_integer(value)) {
		buf_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
	} else if (json_is_real(value)) {
		add_number(out, json_real_value(value));
	} else if (json_is_boolean(value)) {
		buf_puts(out, json_is_true(value) ? "true" : "false");
	} else {
		buf_puts(out, "null");
	}
}
