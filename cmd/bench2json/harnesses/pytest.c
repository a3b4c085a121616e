/* pytest-benchmark's JSON: samples if it has them, else the summary as a measurement. */
#include "../format.h"

static bool recognise(Input *input)
{
	return json_object_get(first_in(input->json, "benchmarks"), "stats") ||
	       (json_object_get(input->json, "machine_info") &&
	        json_object_get(input->json, "benchmarks"));
}

static void set_machine(Input *input)
{
	const json_t *machine = json_object_get(input->json, "machine_info"),
	             *cpu = json_object_get(machine, "cpu");
	set_text(input, "cpu",
	         str(optional_text(cpu, json_object_get(cpu, "brand") ? "brand" : "brand_raw")));
	set_text(input, "arch", str(optional_text(machine, "machine")));
}

static void import_summary(Input *input, const char *name, const json_t *stats)
{
	begin_result(input, str(name));
	set_converted(input, "time_us", number_at(input, stats, "mean"), STR("s"));
	/* These have always been written, if only as null. */
	for (Words field = WORDS("time_us_median", "time_us_min", "time_us_sd"); *field; field++)
		set_number(input, *field, NAN);
	set_spreads(input, "time_us", stats, (SpreadKeys){"stddev", "median", "min", "max"}, STR("s"));
	set_json(input, "rounds", json_object_get(stats, "rounds"));
	if (json_array_size(json_object_get(stats, "data")))
		add_caution(input, "only some of its samples were saved, so its summary is used");
	set_machine(input);
	end_result(input);
}

static bool has_every_round(const json_t *stats)
{
	const json_t *data = json_object_get(stats, "data"), *rounds = json_object_get(stats, "rounds");
	return json_array_size(data) &&
	       (!json_is_number(rounds) || json_number_value(rounds) == (double)json_array_size(data));
}

static void import(Input *input)
{
	const json_t *benchmarks = required_array(input, input->json, "benchmarks");
	state_commit(input, str(optional_text(json_object_get(input->json, "commit_info"), "id")));
	state_date(input, str(optional_text(input->json, "datetime")));
	for (size_t i = 0; i < json_array_size(benchmarks); i++) {
		const json_t *benchmark = json_array_get(benchmarks, i),
		             *stats = json_object_get(benchmark, "stats");
		const json_t *data = json_object_get(stats, "data");
		const char *name = required_text(input, benchmark, "fullname");
		if (!has_every_round(stats)) {
			import_summary(input, name, stats);
			continue;
		}
		for (size_t j = 0; j < json_array_size(data); j++) {
			begin_sample(input, str(name));
			set_converted(input, "time_us", number_of(input, json_array_get(data, j), "data"),
			              STR("s"));
			set_machine(input);
			end_result(input);
		}
	}
}

const Format pytest_format = {"pytest-benchmark", recognise, import};
