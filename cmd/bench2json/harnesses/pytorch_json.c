/* PyTorch's dashboard JSON: one entry for a case's latency and one for its memory. */
#include "../format.h"
#include "io/path.h"

typedef struct {
	const json_t *entry;
	const char *name;
	bool compiled, backward;
	double time_us, memory_kb;
} OperatorCase;

static bool recognise(Input *input)
{
	const json_t *first = json_array_get(input->json, 0);
	return json_object_get(first, "benchmark") && json_object_get(first, "metric");
}

static OperatorCase case_of(const Input *input, const json_t *entry)
{
	const json_t *benchmark = json_object_get(entry, "benchmark"),
	             *extra = json_object_get(benchmark, "extra_info");
	/* Where the entry has a model, the benchmark's name is that of the whole suite. */
	const json_t *model = json_object_get(entry, "model");
	const char *name = required_text(input, model ? model : benchmark, "name");
	Str mode = str_trim(str(optional_text(benchmark, "mode")));
	if (mode.n && !is_one_of(mode, WORDS("training", "inference")))
		die_at((Place){input->path, 0}, "%s: \"mode\" must be training or inference, got '%s'",
		       name, mode.p);
	bool backward = str_eq_nocase(mode, STR("training"));
	const json_t *flag = json_object_get(extra, "use_compile");
	bool compiled = flag ? says_true(flag) : str_find(path_name(input->path), "_compile") != NULL;
	/* The name that the CSV gives it, so that the two forms join. */
	if (backward && !str_ends(str(name), "_BACKWARD"))
		name = keepf("%s_BACKWARD", name);
	return (OperatorCase){entry, name, compiled, backward, NAN, NAN};
}

static double mean_of(const Input *input, const json_t *values)
{
	double sum = 0;
	for (size_t i = 0; i < json_array_size(values); i++)
		sum += number_of(input, json_array_get(values, i), "benchmark_values");
	return json_array_size(values) ? sum / (double)json_array_size(values) : NAN;
}

/* Sets the metric that the entry has, and leaves the other NAN. */
static void read_metric(const Input *input, OperatorCase *one)
{
	const json_t *metric = json_object_get(one->entry, "metric");
	Str name = str(required_text(input, metric, "name"));
	const char *unit = optional_text(metric, "unit");
	double value = mean_of(input, required_array(input, metric, "benchmark_values"));
	if (str_eq_nocase(name, STR("latency")))
		one->time_us = in_unit_of(input, "time_us", value, str(*unit ? unit : "us"));
	else if (is_one_of(name, WORDS("peak memory", "peak_memory")))
		one->memory_kb = in_unit_of(input, "peak_memory_kb", value, str(*unit ? unit : "kb"));
}

static bool lacks_metric_of(const OperatorCase *earlier, const OperatorCase *later)
{
	return isnan(later->time_us) ? isnan(earlier->memory_kb) : isnan(earlier->time_us);
}

static void write_case(Input *input, const OperatorCase *one)
{
	begin_result(input, str(one->name));
	set_text(input, "mode", str(one->compiled ? "compile" : "eager"));
	set_json(input, "run_backward", json_boolean(one->backward));
	set_number(input, "time_us", one->time_us);
	set_number(input, "peak_memory_kb", one->memory_kb);
	const json_t *extra = json_object_get(json_object_get(one->entry, "benchmark"), "extra_info");
	set_text(input, "arch", str(optional_text(extra, "arch")));
	end_result(input);
}

static void import(Input *input)
{
	VEC(OperatorCase) cases = {0};
	Map keys = {0};
	Sizes latest = {0};
	Strings unmeasured = {0};
	for (size_t i = 0; i < json_array_size(input->json); i++) {
		OperatorCase one = case_of(input, json_array_get(input->json, i));
		read_metric(input, &one);
		const char *identity = keepf("%d%s", one.compiled, one.name);
		if (isnan(one.time_us) && isnan(one.memory_kb)) {
			PUSH(unmeasured, identity);
			continue;
		}
		size_t key = map_intern(&keys, str(identity));
		if (key >= latest.n)
			PUSH(latest, NOT_FOUND);
		OperatorCase *twin = latest.at[key] < cases.n ? &cases.at[latest.at[key]] : NULL;
		if (twin && lacks_metric_of(twin, &one)) {
			twin->time_us = fmax(twin->time_us, one.time_us); /* fmax passes over NAN */
			twin->memory_kb = fmax(twin->memory_kb, one.memory_kb);
		} else {
			latest.at[key] = cases.n;
			PUSH(cases, one);
		}
	}
	for (size_t i = 0; i < cases.n; i++)
		write_case(input, &cases.at[i]);
	/* Beside a latency, the other metrics are rates that restate it. */
	for (size_t i = 0; i < unmeasured.n; i++)
		if (map_find(&keys, str(unmeasured.at[i])) == NOT_FOUND)
			note_left_out(input, "'%s' has no latency or peak memory", unmeasured.at[i] + 1);
	free(unmeasured.at);
	free(cases.at);
	free(latest.at);
	map_release(&keys);
}

const Format pytorch_json_format = {"pytorch-json", recognise, import};
