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
	return json_object_get(own, key) ? own : json_object_get(input->json, "metadata");
}

static void import_benchmark(Input *input, const json_t *benchmark)
{
	Str name = str(required_text(input, metadata_with(input, benchmark, "name"), "name"));
	Str unit = str_trim(str(optional_text(metadata_with(input, benchmark, "unit"), "unit")));
	const json_t *runs = required_array(input, benchmark, "runs");
	for (size_t run = 0; run < json_array_size(runs); run++) {
		const json_t *values = json_object_get(json_array_get(runs, run), "values");
		for (size_t i = 0; i < json_array_size(values); i++) {
			double value = number_of(input, json_array_get(values, i), "values");
			begin_result(input, name);
			set_number(input, "process", (double)run);
			if (is_one_of(unit, WORDS("byte", "integer")))
				set_number(input, str_eq_nocase(unit, STR("byte")) ? "memory_bytes" : "value",
				           value);
			else
				set_converted(input, "time_us", value,
				              !unit.n || str_eq_nocase(unit, STR("second")) ? STR("s") : unit);
			end_result(input);
		}
	}
}

static void import(Input *input)
{
	const json_t *benchmarks = required_array(input, input->json, "benchmarks");
	for (size_t i = 0; i < json_array_size(benchmarks); i++)
		import_benchmark(input, json_array_get(benchmarks, i));
}

const Format pyperf_format = {"pyperf", recognise, import};
