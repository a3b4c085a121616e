/* Google Benchmark's JSON. */
#include "../format.h"

static const char *const own_keys[] = {"name",
                                       "run_name",
                                       "run_type",
                                       "family_index",
                                       "per_family_instance_index",
                                       "repetitions",
                                       "repetition_index",
                                       "real_time",
                                       "cpu_time",
                                       "time_unit",
                                       "error_occurred",
                                       "error_message",
                                       "skipped",
                                       "skip_message",
                                       "status",
                                       "arm",
                                       "source",
                                       "time_us",
                                       "cpu_time_us",
                                       NULL};

static bool recognise(Input *input)
{
	const json_t *first = first_in(input->json, "benchmarks");
	return json_object_get(first, "real_time") || json_object_get(first, "run_type") ||
	       (json_object_get(input->json, "context") && json_object_get(input->json, "benchmarks"));
}

/* Old files have no run_type, and tell only by the name. */
static bool is_aggregate(const json_t *row, Str name)
{
	const char *last = str_last(name, '_');
	if (json_object_get(row, "run_type"))
		return str_is(str(optional_text(row, "run_type")), "aggregate");
	return last && is_one_of(str(last + 1), WORDS("mean", "median", "stddev", "cv", "BigO", "RMS"));
}

static void import_row(Input *input, const json_t *row, Str name)
{
	bool failed = json_is_true(json_object_get(row, "error_occurred")),
	     skipped = json_is_true(json_object_get(row, "skipped"));
	begin_result(input, name);
	if (failed) {
		set_failed(input, str(optional_text(row, "error_message")));
	} else if (skipped) {
		set_skipped(input, str(optional_text(row, "skip_message")));
	} else {
		Str unit = str(json_object_get(row, "time_unit") ? optional_text(row, "time_unit") : "ns");
		set_text(input, "status", STR("ok"));
		set_converted(input, "time_us", number_at(input, row, "real_time"), unit);
		set_converted(input, "cpu_time_us", number_at(input, row, "cpu_time"), unit);
		keep_members(input, row, own_keys);
	}
	end_result(input);
}

static void import(Input *input)
{
	const json_t *rows = required_array(input, input->json, "benchmarks");
	for (size_t i = 0; i < json_array_size(rows); i++) {
		const json_t *row = json_array_get(rows, i);
		Str name = str(required_text(input, row, "name"));
		if (is_aggregate(row, name))
			input->passed_over++;
		else
			import_row(input, row, name);
	}
	if (input->passed_over)
		inform("%s: left out %zu aggregate row%s: they are not samples", input->path,
		       input->passed_over, plural(input->passed_over));
}

const Format gbench_format = {"gbench", recognise, import};
