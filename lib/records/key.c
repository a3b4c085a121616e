#include "records/key.h"

#include "base/number.h"
#include "io/quote.h"

enum { FIRST_MARK = '0', MAX_PARTS = 64 };

void key_spec_add(KeySpec *spec, const char *name)
{
	if (spec->parts.n == MAX_PARTS)
		die("a key has at most %d fields", MAX_PARTS);
	if (!is_listed(spec->parts, name))
		PUSH(spec->parts, name);
	spec->shape = 0;
}

void key_spec_add_all(KeySpec *spec, Strings names)
{
	for (size_t i = 0; i < names.n; i++)
		key_spec_add(spec, names.at[i]);
}

void key_spec_identity(KeySpec *spec, Words except)
{
	for (Words name = identity_fields(); *name; name++)
		if (!is_one_of(str(*name), except))
			key_spec_add(spec, *name);
}

void key_spec_release(KeySpec *spec)
{
	free(spec->parts.at);
	free(spec->present.at);
	buf_release(&spec->key);
	*spec = (KeySpec){0};
}

/* "8.0" is 8, but "1.10" is not "1.1": as strings those are versions. */
static inline Str without_zero_fraction(Str text)
{
	size_t n = text.n;
	while (n && text.p[n - 1] == '0')
		n--;
	bool zero_fraction =
	    n && n < text.n && text.p[n - 1] == '.' && number_is_integer((Str){text.p, n - 1});
	return zero_fraction ? (Str){text.p, n - 1} : text;
}

bool key_keeps_text(Str text)
{
	return without_zero_fraction(text).n == text.n;
}

static void add_canonical(Buf *key, const Field *field)
{
	Str bare = field_bare(field);
	double number;
	if (field->escaped) {
		Buf text = {0}, quoted = {0};
		quote_json(&quoted, field_text(field, &text));
		buf_add(key, without_zero_fraction((Str){quoted.p + 1, quoted.n - 2}));
		buf_release(&text);
		buf_release(&quoted);
	} else if (field->type == VALUE_NUMBER && !number_is_integer(bare) &&
	           number_parse(bare, &number)) {
		number_format(key, number);
	} else {
		buf_add(key, without_zero_fraction(bare));
	}
}

static inline void add_part(Buf *key, char mark, const Field *field)
{
	if (field->type != VALUE_STRING || field->escaped) {
		buf_char(key, mark);
		add_canonical(key, field);
		buf_char(key, '\n');
		return;
	}
	/* The same for a plain string, which nearly every part is, in one step. */
	Str text = without_zero_fraction(json_bare(field->json));
	char *to = buf_room(key, text.n + 2);
	key->n += text.n + 2;
	to[0] = mark;
	to[text.n + 1] = '\n';
	memcpy(to + 1, text.p, text.n);
}

Str key_of(KeySpec *spec, const Record *record)
{
	if (spec->shape != record->shape) {
		spec->shape = record->shape;
		spec->present.n = 0;
		for (size_t i = 0; i < spec->parts.n; i++) {
			const Field *field = record_get(record, spec->parts.at[i]);
			if (field)
				PUSH(spec->present, (KeyField){field, i});
		}
	}
	spec->key.n = 0;
	for (size_t i = 0; i < spec->present.n; i++) {
		KeyField part = spec->present.at[i];
		if (part.field->type == VALUE_NULL)
			continue;
		add_part(&spec->key, (char)(FIRST_MARK + part.part), part.field);
	}
	return buf_str(&spec->key);
}

Str key_next(Str *key, size_t *part)
{
	*part = (size_t)(*key->p - FIRST_MARK);
	return str_skip(str_cut(key, '\n'), 1);
}

const char *key_describe(const KeySpec *spec, Str key)
{
	Buf text = {0};
	while (key.n) {
		size_t part;
		Str value = str_excerpt(key_next(&key, &part));
		buf_separate(&text, ", ");
		buf_printf(&text, "%s=%.*s", spec->parts.at[part], STR_ARG(value));
	}
	return text.n ? buf_keep(&text) : "no identity";
}

const Record *key_keep_fields(const KeySpec *spec)
{
	Record *kept = keep_alloc(sizeof *kept);
	kept->shape = new_shape();
	kept->fields.n = spec->present.n;
	kept->fields.at = keep_alloc(spec->present.n * sizeof(Field));
	for (size_t i = 0; i < spec->present.n; i++) {
		Field field = *spec->present.at[i].field;
		field.name = str(spec->parts.at[spec->present.at[i].part]);
		field.json.p = keep(field.json);
		kept->fields.at[i] = field;
	}
	return kept;
}
