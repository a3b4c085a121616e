/* A value and the unit that a file states for it, as a field. */
#include "format.h"

/* The name of a field that is measured in `unit`. */
static Str named_for(Buf *name, Str label, Str unit)
{
	Buf header = {0};
	buf_printf(&header, "%.*s (%.*s)", STR_ARG(label), STR_ARG(unit));
	name->n = 0;
	snake_case(name, buf_str(&header));
	buf_release(&header);
	return buf_str(name);
}

double in_unit_of(const Input *input, const char *field, double value, Str unit)
{
	static Buf name;
	const char *suffix = str_last(str(field), '_');
	Str stated = named_for(&name, str_between(field, suffix ? suffix : field), unit);
	if (!metric_same_quantity(stated, str(field)))
		refuse(input, "unknown unit '%.*s' for %s", STR_ARG(str_excerpt(unit)), field);
	return metric_convert(value, stated, str(field));
}

bool is_unit_for(const char *field, Str unit)
{
	static Buf name;
	const char *suffix = str_last(str(field), '_');
	return metric_same_quantity(named_for(&name, str_between(field, suffix ? suffix : field), unit),
	                            str(field));
}

void set_converted(Input *input, const char *field, double value, Str unit)
{
	set_number(input, field, in_unit_of(input, field, value, unit));
}

const char *set_quantity(Input *input, Str label, double value, Str unit)
{
	static Map fields;
	static Buf name;
	size_t number = map_intern(&fields, named_for(&name, label, unit));
	set_number(input, fields.keys.at[number].p, value);
	return fields.keys.at[number].p;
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
