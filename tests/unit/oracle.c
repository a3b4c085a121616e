#include "oracle.h"

#include <jansson.h>

#include "base/number.h"

enum { FLAGS = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY };

static bool field_agrees(const Field *field, const json_t *object)
{
	const json_t *expected = json_object_get(object, field->name.p);
	json_t *found = json_loadb(field->json.p, field->json.n, FLAGS, NULL);
	Buf scratch = {0};
	bool agrees = json_equal(expected, found) &&
	              json_is_number(expected) == (field->type == VALUE_NUMBER) &&
	              json_is_null(expected) == (field->type == VALUE_NULL) &&
	              json_is_string(expected) == (field->type == VALUE_STRING);
	if (agrees && field->type == VALUE_STRING)
		agrees = str_eq(field_text(field, &scratch),
		                (Str){json_string_value(expected), json_string_length(expected)});
	buf_release(&scratch);
	json_decref(found);
	return agrees;
}

bool scanner_agrees(Record *record, Str text)
{
	ScanError problem = {0};
	json_error_t error;
	const char *end = record_scan(record, text.p, &problem);
	json_t *expected = json_loadb(text.p, end ? (size_t)(end - text.p) : text.n, FLAGS, &error);
	bool agrees = true;
	if (end && expected) {
		agrees = json_object_size(expected) == record->fields.n;
		for (size_t i = 0; agrees && i < record->fields.n; i++)
			agrees = field_agrees(&record->fields.at[i], expected);
	} else if (end) {
		/* What we take on purpose, and jansson does not. */
		agrees = str_find(text, "NaN") || str_find(text, "Infinity") ||
		         json_error_code(&error) == json_error_numeric_overflow ||
		         json_error_code(&error) == json_error_null_byte_in_key;
	} else if (expected && *text.p == '{') {
		/* What we refuse on purpose; and jansson passes over a NUL after a number or a word. */
		agrees = problem.subject.p != NULL &&
		         (strstr(problem.problem, "two fields") || strstr(problem.problem, "limit") ||
		          strlen(text.p) < text.n);
	}
	json_decref(expected);
	return agrees;
}

bool number_agrees(Str text)
{
	double value, again;
	if (!number_parse(text, &value))
		return true;
	Buf written = {0};
	number_format(&written, value);
	bool agrees = value == strtod(text.p, NULL) && strtod(buf_str(&written).p, NULL) == value &&
	              number_parse(buf_str(&written), &again) && again == value;
	buf_release(&written);
	return agrees;
}
