/* The Bencher Metric Format: {benchmark: {measure: {value}}}, with neither units nor directions. */
#include "records/role.h"
#include "support.h"

/* The measures that Bencher has built in, and their units there. */
static const struct {
	const char *measure, *unit;
} built_in[] = {
    {"latency", "ns"},      {"throughput", "ops/s"}, {"build-time", "s"},
    {"file-size", "bytes"}, {"allocated", "bytes"},
};

static bool are_measures(const json_t *measures)
{
	Member first = MEMBERS_OF(measures);
	return next_member(&first) && json_object_get(first.value, "value");
}

/* Version 1 gives a benchmark an array of {parameters, measures}. */
static bool recognise(Input *input)
{
	bool any = false;
	for (Member at = MEMBERS_OF(input->json); next_member(&at);) {
		if (are_measures(at.value) ||
		    json_is_object(json_object_get(json_array_get(at.value, 0), "measures")))
			any = true;
		else if (!json_is_object(at.value) || json_object_size(at.value))
			return false;
	}
	return any;
}

static void set_measure(Input *input, Str name, const json_t *measure)
{
	Buf slug = {0};
	Str unit = STR("");
	for (size_t i = 0; i < name.n; i++)
		buf_char(&slug, (char)(name.p[i] == ' ' ? '-' : name.p[i]));
	for (size_t i = 0; i < COUNT(built_in); i++)
		if (str_eq_nocase(buf_str(&slug), str(built_in[i].measure)))
			unit = str(built_in[i].unit);
	buf_release(&slug);
	size_t named = 0;
	for (Member at = MEMBERS_OF(measure); next_member(&at);) {
		if (!json_is_number(at.value) ||
		    is_one_of(str(at.key), WORDS("value", "lower_value", "upper_value")))
			continue;
		set_quantity(input, str(keepf("%.*s %s", STR_ARG(name), at.key)),
		             number_of(input, at.value, at.key), unit);
		named++;
	}
	if (!json_object_get(measure, "value") && named)
		return;
	if (!json_object_get(measure, "value"))
		refuse(input, "the measure '%.*s' has no \"value\"", STR_ARG(str_excerpt(name)));
	double value = number_at(input, measure, "value"),
	       low = number_at(input, measure, "lower_value"),
	       high = number_at(input, measure, "upper_value");
	const char *metric =
	    set_quantity(input, reserved_role(name) ? str(displaced_name(name)) : name, value, unit);
	/* Some writers put a deviation in both, and those are no bounds. */
	if (low <= value && value <= high) {
		set_spread(input, metric, "min", low, unit);
		set_spread(input, metric, "max", high, unit);
	}
}

static void write_benchmark(Input *input, const char *name, const json_t *measures,
                            const json_t *parameters)
{
	begin_result(input, str(name));
	for (Member at = MEMBERS_OF(parameters); next_member(&at);)
		add_case_json(input, str(at.key), at.value);
	for (Member at = MEMBERS_OF(measures); next_member(&at);)
		set_measure(input, str(at.key), at.value);
	if (!json_object_size(measures))
		set_failed(input, STR("no measures"));
	end_result(input);
}

static void import(Input *input)
{
	for (Member at = MEMBERS_OF(input->json); next_member(&at);) {
		if (!json_is_array(at.value))
			write_benchmark(input, at.key, at.value, NULL);
		for (size_t i = 0; i < json_array_size(at.value); i++) {
			const json_t *entry = json_array_get(at.value, i);
			write_benchmark(input, at.key, required_object(input, entry, "measures"),
			                json_object_get(entry, "parameters"));
		}
	}
}

const Format bencher_format = {"bencher", recognise, import};
