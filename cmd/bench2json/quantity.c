/* A value and the unit that a file states for it, as a field. */
#include <stdio.h>

#include "format.h"
#include "records/role.h"
#include "units/unit.h"

typedef struct {
	bool is_possible;
	UnitScale scale;
} Conversion;

/* The longest end of a field's name that is a unit: "ops per sec" of read_ops_per_sec. */
static Unit unit_of_field(const char *field)
{
	Unit unit = {0};
	Buf spaced = {0};
	for (; *field; field++)
		buf_char(&spaced, (char)(*field == '_' ? ' ' : *field));
	for (Str rest = buf_str(&spaced); rest.n && !unit_parse(&unit, rest);)
		next_word(&rest);
	buf_release(&spaced);
	return unit;
}

static Conversion work_out(const char *field, Str text)
{
	Unit wanted = unit_of_field(field), stated;
	unit_parse(&stated, text);
	/* Every result is that of one operation, so "ns/op" is a time, and "B/op" a size. */
	if (!units_convert(&stated, &wanted) &&
	    (str_ends(str(stated.base), "_per_op") || str_ends(str(stated.base), "_per_iteration")))
		unit_parse(&stated, str_cut(&text, '/'));
	if (!units_convert(&stated, &wanted))
		return (Conversion){0};
	return (Conversion){true, unit_scale_over(stated.scale, wanted.scale)};
}

/* Remembered, since every sample asks again. */
static Conversion conversion_to(const char *field, Str unit)
{
	static Map asked;
	static VEC(Conversion) answers;
	static Buf key;
	key.n = 0;
	buf_puts(&key, field);
	buf_char(&key, '\n');
	buf_add(&key, unit);
	size_t number = map_intern(&asked, buf_str(&key));
	if (number == answers.n)
		PUSH(answers, work_out(field, unit));
	return answers.at[number];
}

bool is_unit_for(const char *field, Str unit)
{
	return conversion_to(field, unit).is_possible;
}

double in_unit_of(const Input *input, const char *field, double value, Str unit)
{
	Conversion conversion = conversion_to(field, unit);
	if (!conversion.is_possible)
		refuse(input, "unknown unit '%.*s' for %s", STR_ARG(str_excerpt(unit)), field);
	return unit_scale_apply(conversion.scale, value);
}

void set_converted(Input *input, const char *field, double value, Str unit)
{
	set_number(input, field, in_unit_of(input, field, value, unit));
}

const char *set_quantity(Input *input, Str label, double value, Str unit)
{
	StatedMetric metric = metric_from_unit(label, unit);
	Role role = reserved_role(str(metric.field));
	const char *field = role ? displaced_name(str(metric.field)) : metric.field;
	set_number(input, field, unit_scale_apply(metric.scale, value));
	return field;
}

void set_spread(Input *input, const char *metric, const char *kind, double value, Str unit)
{
	static Buf name;
	if (isnan(value))
		return;
	name.n = 0;
	buf_printf(&name, "%s_%s", metric, kind);
	set_number(input, buf_str(&name).p, unit.n ? in_unit_of(input, metric, value, unit) : value);
}

void set_spreads(Input *input, const char *metric, const json_t *object, SpreadKeys keys, Str unit)
{
	set_spread(input, metric, "sd", number_at(input, object, keys.sd), unit);
	set_spread(input, metric, "median", number_at(input, object, keys.median), unit);
	set_spread(input, metric, "min", number_at(input, object, keys.min), unit);
	set_spread(input, metric, "max", number_at(input, object, keys.max), unit);
}

void set_computed_error(Input *input, const char *metric, double value)
{
	enum { DIGITS = 6 };
	char text[sizeof "-1.23456e+308"];
	snprintf(text, sizeof text, "%.*g", DIGITS, value);
	if (number_parse(str(text), &value))
		set_spread(input, metric, "error", value, STR(""));
}
