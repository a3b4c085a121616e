/* vitest bench --outputJson, and from version 5 on --reporter=json. Times are in milliseconds. */
#include "../format.h"

static bool is_test_report(const Input *input)
{
	return json_object_get(input->json, "numTotalTestSuites") &&
	       json_object_get(input->json, "testResults");
}

static bool recognise(Input *input)
{
	return json_is_array(json_object_get(first_in(input->json, "files"), "groups")) ||
	       is_test_report(input);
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

static void import_task(Input *input, const json_t *test, const json_t *task)
{
	const json_t *latency = required_object(input, task, "latency");
	begin_in_group(input, test, task,
	               count_occurrence(input, "%s\n%s", optional_text(test, "fullName"),
	                                optional_text(task, "name")));
	set_converted(input, "time_us", number_at(input, latency, "mean"), STR("ms"));
	set_spreads(input, "time_us", latency, (SpreadKeys){"sd", "p50", "min", "max"}, STR("ms"));
	set_spread(input, "time_us", "error", number_at(input, latency, "moe"), STR("ms"));
	set_json(input, "n", json_object_get(latency, "samplesCount"));
	end_result(input);
}

static Str first_line(const json_t *message)
{
	Str text = str(json_string_value(message));
	return str_cut_line(&text);
}

static void import_test(Input *input, const json_t *test)
{
	const json_t *groups = json_object_get(test, "benchmarks");
	for (size_t i = 0; i < json_array_size(groups); i++) {
		const json_t *tasks = required_array(input, json_array_get(groups, i), "tasks");
		for (size_t j = 0; j < json_array_size(tasks); j++)
			import_task(input, test, json_array_get(tasks, j));
	}
	if (strcmp(optional_text(test, "status"), "failed") == 0)
		write_failure(input, str(optional_text(test, "fullName")),
		              first_line(first_in(test, "failureMessages")));
}

static void import_test_report(Input *input)
{
	const json_t *files = required_array(input, input->json, "testResults");
	for (size_t i = 0; i < json_array_size(files); i++) {
		const json_t *file = json_array_get(files, i),
		             *tests = required_array(input, file, "assertionResults");
		for (size_t j = 0; j < json_array_size(tests); j++)
			import_test(input, json_array_get(tests, j));
		if (*optional_text(file, "message"))
			write_failure(input, STR(WHOLE_RUN), first_line(json_object_get(file, "message")));
	}
}

static void import(Input *input)
{
	if (is_test_report(input)) {
		import_test_report(input);
		return;
	}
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
