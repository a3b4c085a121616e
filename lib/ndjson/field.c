#include "ndjson/field.h"

#include <math.h>

#include "base/map.h"
#include "base/number.h"

enum { WIDE_RECORD = 64, SEARCHES_BEFORE_INDEX = 16 };

/* The names of the last wide shape that was searched, so that a search for each field is linear. */
static struct {
	uint64_t shape;
	size_t searches;
	Map exact, folded;
	Sizes exact_places, folded_places; /* of the first field with each name */
	Buf scratch;
} wide;

static Str folded(Str name)
{
	wide.scratch.n = 0;
	buf_add_lower(&wide.scratch, name);
	return buf_str(&wide.scratch);
}

/* Returns whether the record has an index. One that is still being built changes shape too often
 * to be worth it. */
static bool index_names(const Record *record)
{
	if (wide.shape != record->shape) {
		wide.shape = record->shape;
		wide.searches = 0;
	}
	if (++wide.searches != SEARCHES_BEFORE_INDEX)
		return wide.searches > SEARCHES_BEFORE_INDEX;
	map_release(&wide.exact);
	map_release(&wide.folded);
	wide.exact_places.n = wide.folded_places.n = 0;
	for (size_t i = 0; i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		if (map_intern(&wide.exact, name) == wide.exact_places.n)
			PUSH(wide.exact_places, i);
		if (map_intern(&wide.folded, folded(str_trim(name))) == wide.folded_places.n)
			PUSH(wide.folded_places, i);
	}
	return true;
}

static const Field *find_in_index(const Record *record, Str name)
{
	size_t number = map_find(&wide.exact, name);
	if (number != NOT_FOUND)
		return &record->fields.at[wide.exact_places.at[number]];
	number = map_find(&wide.folded, folded(name));
	return number == NOT_FOUND ? NULL : &record->fields.at[wide.folded_places.at[number]];
}

const Field *record_find(const Record *record, Str name)
{
	if (record->fields.n > WIDE_RECORD && record->shape && index_names(record))
		return find_in_index(record, name);
	for (size_t i = 0; i < record->fields.n; i++)
		if (str_eq(record->fields.at[i].name, name))
			return &record->fields.at[i];
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		if (field->name.n >= name.n && str_eq_nocase(str_trim(field->name), name))
			return field;
	}
	return NULL;
}

Str field_text(const Field *field, Buf *scratch)
{
	if (!field || !field->escaped)
		return field_bare(field);
	scratch->n = 0;
	unescape_json(scratch, field_bare(field));
	return buf_str(scratch);
}

const char *field_keep(const Field *field)
{
	Buf scratch = {0};
	const char *text = keep(field_text(field, &scratch));
	buf_release(&scratch);
	return text;
}

bool field_is_true(const Field *field)
{
	return field && (field->type == VALUE_BOOL
	                     ? *field->json.p == 't'
	                     : is_one_of(str_trim(field_bare(field)), WORDS("true", "yes", "1")));
}

bool is_placeholder(Str text)
{
	return !text.n ||
	       is_one_of(text, WORDS("-", "--", "---", "–", "—", "?", "n/a", "#n/a", "n.a.", "na",
	                             "nan", "null", "none", "tbd", "tba", "todo", "wip", "pending")) ||
	       str_starts_nocase(text, "coming ");
}

double field_number_or_nan(const Field *field)
{
	double value;
	if (field_is_null(field))
		return NAN;
	Str text = field->type == VALUE_NUMBER ? field->json : str_trim(field_bare(field));
	return number_parse(text, &value) ? value : NAN;
}

static const char *kind_needed(const Field *field)
{
	if (field->type == VALUE_NUMBER)
		return "finite ";
	return str_find(field->json, ",") ? "plain (no commas) " : "";
}

double field_number(const Record *record, const Field *field)
{
	double value = field_number_or_nan(field);
	if (!isnan(value) || field_is_null(field))
		return value;
	Buf scratch = {0};
	if (!is_placeholder(str_trim(field_text(field, &scratch))))
		die_at(record->place, "\"%.*s\" must be a %snumber, got %.*s", STR_ARG(field->name),
		       kind_needed(field), STR_ARG(str_excerpt(field->json)));
	buf_release(&scratch);
	return NAN;
}

size_t field_count(const Record *record, const Field *field)
{
	double count = field_number(record, field);
	return count > 0 ? (size_t)fmin(ceil(count), EXACT_INTEGERS) : 0;
}

void refuse_blank_record(const Record *record)
{
	for (size_t i = 0; i < record->fields.n; i++)
		if (record->fields.at[i].type != VALUE_NULL)
			return;
	die_at(record->place, "the record has nothing but nulls");
}

Record *record_keep(const Record *record)
{
	Record *kept = keep_alloc(sizeof *kept);
	kept->shape = new_shape();
	kept->fields.n = record->fields.n;
	kept->fields.at = keep_alloc(record->fields.n * sizeof(Field));
	for (size_t i = 0; i < record->fields.n; i++) {
		Field field = record->fields.at[i];
		field.name.p = keep(field.name);
		field.json.p = keep(field.json);
		kept->fields.at[i] = field;
	}
	return kept;
}
