#include "sim/echo.h"

#include <math.h>

#include "base/map.h"
#include "ndjson/write.h"
#include "records/metric.h"
#include "records/role.h"

typedef struct {
	size_t results, exact;
} MatchCount;

static Map counted_metrics;
static VEC(MatchCount) match_counts;

/* A filter may print 4700.0 as 4700, and an escape as the character. */
static bool is_unchanged(const Field *field, const Record *input)
{
	const Field *given = record_find(input, field->name);
	if (!given || given->type != field->type)
		return false;
	if (field->type == VALUE_NUMBER)
		return field_number_or_nan(given) == field_number_or_nan(field);
	Buf left = {0}, right = {0};
	bool same = str_eq(field_text(given, &left), field_text(field, &right));
	buf_release(&left);
	buf_release(&right);
	return same;
}

static bool is_container(const Field *field)
{
	return field->type == VALUE_ARRAY || field->type == VALUE_OBJECT;
}

bool is_mere_echo(const Record *result, const Record *input)
{
	if (result->fields.n != input->fields.n)
		return false;
	bool has_number = false;
	for (size_t i = 0; i < result->fields.n; i++) {
		const Field *field = &result->fields.at[i];
		if (!is_unchanged(field, input) && !is_container(field))
			return false;
		Role role = role_in(input, field->name);
		has_number |=
		    (role == ROLE_METRIC || role == ROLE_UNKNOWN) && !isnan(field_number_or_nan(field));
	}
	return has_number;
}

/* An exact simulator may well give the measured value, and repeat the identity. What gives a
 * pass-through away is that every field is back, and either all of them are unchanged or one that
 * no simulator would work out is. */
static bool passes_input_through(const Record *result, const Record *input)
{
	if (result->fields.n < input->fields.n)
		return false;
	bool all_unchanged = true, has_bystander = false;
	for (size_t i = 0; i < input->fields.n; i++) {
		const Field *field = &input->fields.at[i];
		if (!record_find(result, field->name))
			return false;
		Role role = role_in(input, field->name);
		if (!is_unchanged(field, result))
			all_unchanged = false;
		else if (role != ROLE_METRIC && role != ROLE_IDENTITY)
			has_bystander = true;
	}
	return all_unchanged || has_bystander;
}

Str without_echoed_metrics(const Record *result, const Record *input)
{
	static Map reported;
	if (!passes_input_through(result, input))
		return str(keep(result->text));
	Buf own = {0};
	buf_char(&own, '{');
	for (size_t i = 0; i < result->fields.n; i++) {
		const Field *field = &result->fields.at[i];
		if (field_is_null(field) || role_in(input, field->name) != ROLE_METRIC ||
		    !is_unchanged(field, input)) {
			put_field(&own, field);
		} else if (map_add(&reported, field->name)) {
			alert("the command passes its input through; \"%.*s\" is left out where unchanged",
			      STR_ARG(field->name));
		}
	}
	buf_char(&own, '}');
	return str(buf_keep(&own));
}

void count_exact_matches(const Record *result, const Record *input)
{
	for (size_t i = 0; i < result->fields.n; i++) {
		const Field *field = &result->fields.at[i];
		if (!(field_number_or_nan(field) > 0) || !record_find(input, field->name) ||
		    role_in(input, field->name) != ROLE_METRIC ||
		    metric_better(field->name) == BETTER_EQUAL)
			continue;
		size_t metric = map_intern(&counted_metrics, field->name);
		if (metric == match_counts.n)
			PUSH(match_counts, (MatchCount){0});
		match_counts.at[metric].results++;
		if (is_unchanged(field, input))
			match_counts.at[metric].exact++;
	}
}

void warn_of_exact_matches(void)
{
	for (size_t i = 0; i < match_counts.n; i++)
		if (match_counts.at[i].exact == match_counts.at[i].results)
			alert("every result has exactly the \"%.*s\" of its input; the command may only be "
			      "handing it back",
			      STR_ARG(counted_metrics.keys.at[i]));
}
