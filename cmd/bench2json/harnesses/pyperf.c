/* pyperf's JSON. Values from one process are not independent, so each says which it came from. */
#include "../format.h"

static bool recognise(Input *input)
{
	return json_object_get(first_in(input->json, "benchmarks"), "runs");
}

/* What all benchmarks share is kept at the top of the file. */
static const json_t *metadata_with(const Input *input, const json_t *benchmark, const char *key)
{
	const json_t *own = json_object_get(benchmark, "metadata");
	if (!own) /* its name before version 6 of the format */
		own = json_object_get(benchmark, "common_metadata");
	return json_object_get(own, key) ? own : json_object_get(input->json, "metadata");
}

static const char *stated(const Input *input, const json_t *benchmark, const char *key)
{
	return optional_text(metadata_with(input, benchmark, key), key);
}

static void write_value(Input *input, const json_t *benchmark, Str name, size_t run, double value,
                        Str unit)
{
	begin_sample(input, name);
	set_number(input, "process", (double)run);
	set_text(input, "cpu", str(stated(input, benchmark, "cpu_model_name")));
	set_text(input, "benchmark_version", str(stated(input, benchmark, "performance_version")));
	if (str_eq_nocase(unit, STR("integer")))
		set_number(input, "value", value);
	else if (is_unit_for("memory_bytes", unit))
		set_converted(input, "memory_bytes", value, unit);
	else
		set_converted(input, "time_us", value, unit.n ? unit : STR("s"));
	const json_t *of_run = json_object_get(json_array_get(json_object_get(benchmark, "runs"), run),
	                                       "metadata"),
	             *peak = json_object_get(of_run, "command_max_rss");
	set_json(input, "peak_memory_bytes", peak ? peak : json_object_get(of_run, "mem_max_rss"));
	end_result(input);
}

static void import_benchmark(Input *input, const json_t *benchmark)
{
	Str name = str(required_text(input, metadata_with(input, benchmark, "name"), "name"));
	Str unit = str_trim(str(stated(input, benchmark, "unit")));
	const json_t *runs = required_array(input, benchmark, "runs");
	size_t before = input->records;
	state_commit(input, str(stated(input, benchmark, "commit_id")));
	state_date(input,
	           str(optional_text(json_object_get(json_array_get(runs, 0), "metadata"), "date")));
	for (size_t run = 0; run < json_array_size(runs); run++) {
		const json_t *values = json_object_get(json_array_get(runs, run), "values");
		if (!values) /* their name before version 6 of the format */
			values = json_object_get(json_array_get(runs, run), "samples");
		for (size_t i = 0; i < json_array_size(values); i++)
			write_value(input, benchmark, name, run,
			            number_of(input, json_array_get(values, i), "values"), unit);
	}
	if (input->records == before)
		write_failure(input, name, STR("no run has values"));
}

static void import(Input *input)
{
	const json_t *benchmarks = required_array(input, input->json, "benchmarks");
	for (size_t i = 0; i < json_array_size(benchmarks); i++)
		import_benchmark(input, json_array_get(benchmarks, i));
}

const Format pyperf_format = {"pyperf", recognise, import};
