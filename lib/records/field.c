#include "records/field.h"

#include <math.h>

#include "base/number.h"

const Field *record_find(const Record *record, Str name)
{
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
	return number_parse(field->type == VALUE_NUMBER ? field->json : str_trim(field_bare(field)),
	                    &value)
	           ? value
	           : NAN;
}

double field_number(const Record *record, const Field *field)
{
	double value = field_number_or_nan(field);
	if (!isnan(value) || field_is_null(field))
		return value;
	Buf scratch = {0};
	if (!is_placeholder(str_trim(field_text(field, &scratch))))
		die_at(record->place, "\"%.*s\" must be a %snumber, got %.*s", STR_ARG(field->name),
		       field->type == VALUE_NUMBER  ? "finite "
		       : str_find(field->json, ",") ? "plain (no commas) "
		                                    : "",
		       STR_ARG(str_excerpt(field->json)));
	buf_release(&scratch);
	return NAN;
}

void refuse_blank_record(const Record *record)
{
	for (size_t i = 0; i < record->fields.n; i++)
		if (record->fields.at[i].type != VALUE_NULL)
			return;
	die_at(record->place, "the record has nothing but nulls");
}
