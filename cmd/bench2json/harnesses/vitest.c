/* vitest bench --outputJson. Times are in milliseconds. */
#include "../format.h"

static bool recognise(Input *input)
{
	return json_is_array(json_object_get(first_in(input->json, "files"), "groups"));
}

static void begin_in_group(Input *input, const json_t *group, const json_t *benchmark,
                           size_t occurrence)
{
	begin_result(input, str(required_text(input, benchmark, "name")));
	set_text(input, "section", str(optional_text(group, "fullName")));
	set_occurrence(input, occurrence);
}

static void set_summary(Input *input, const json_t *benchmark)
{
	set_converted(input, "time_us", number_at(input, benchmark, "mean"), STR("ms"));
	set_spreads(input, "time_us", benchmark, (SpreadKeys){"sd", "median", "min", "max"}, STR("ms"));
	set_spread(input, "time_us", "error", number_at(input, benchmark, "moe"), STR("ms"));
	set_json(input, "ops_per_sec", json_object_get(benchmark, "hz"));
	mark_verbatim(input, "ops_per_sec");
	set_json(input, "n", json_object_get(benchmark, "sampleCount"));
}

static void import_benchmark(Input *input, const json_t *group, const json_t *benchmark)
{
	const json_t *samples = json_object_get(benchmark, "samples");
	size_t occurrence = count_occurrence(input, "%s\n%s", optional_text(group, "fullName"),
	                                     optional_text(benchmark, "name"));
	for (size_t i = 0; i < json_array_size(samples); i++) {
		begin_in_group(input, group, benchmark, occurrence);
		set_converted(input, "time_us", number_of(input, json_array_get(samples, i), "samples"),
		              STR("ms"));
		end_result(input);
	}
	if (json_array_size(samples))
		return;
	begin_in_group(input, group, benchmark, occurrence);
	if (isnan(number_at(input, benchmark, "mean")))
		set_failed(input, STR("it has no mean"));
	else
		set_summary(input, benchmark);
	end_result(input);
}

static void import(Input *input)
{
	const json_t *files = required_array(input, input->json, "files");
	for (size_t i = 0; i < json_array_size(files); i++) {
		const json_t *groups = required_array(input, json_array_get(files, i), "groups");
		for (size_t j = 0; j < json_array_size(groups); j++) {
			const json_t *group = json_array_get(groups, j),
			             *benchmarks = required_array(input, group, "benchmarks");
			for (size_t k = 0; k < json_array_size(benchmarks); k++)
				import_benchmark(input, group, json_array_get(benchmarks, k));
		}
	}
}

const Format vitest_format = {"vitest", recognise, import};
