/* github-action-benchmark: the history in its data.js, and the custom JSON that it takes. */
#include "records/directions.h"
#include "support.h"

#define PREFIX "window.BENCHMARK_DATA"

/* The way that the action takes for better. A custom tool's is its user's word. */
static Better tool_better(Str tool)
{
	if (!tool.n)
		return BETTER_UNKNOWN;
	bool higher = is_one_of(tool, WORDS("customBiggerIsBetter", "benchmarkjs", "pytest"));
	return higher ? BETTER_HIGHER : BETTER_LOWER;
}

static void settle_direction(Input *input, const char *metric, Str tool)
{
	Better by_unit = metric_better(str(metric)), by_tool = tool_better(tool);
	/* The action takes all of JMH for lower, its throughputs too. */
	Better better =
	    by_unit && !str_starts(tool, "custom") ? by_unit : reconcile_better(by_unit, by_tool);
	if (by_unit && better != by_unit)
		add_caution(input,
		            "%.*s contradicts the unit of %s, so any change fails; give --better %s=lower "
		            "or higher",
		            STR_ARG(tool), metric, metric);
	set_direction(input, metric, better);
}

/* 219, "± 219", "+/- 219" or "±0.32%". pytest's "stddev: ..." is in another unit than its value. */
static void set_range(Input *input, const char *metric, const json_t *range, double value)
{
	Str text = str_trim(str(json_string_value(range)));
	if (!str_take(&text, "±"))
		str_take(&text, "+/-");
	bool relative = take_end(&text, "%");
	double error = json_number_value(range),
	       converted = record_number_or_nan(&input->result.record, metric);
	if (json_is_number(range) || parse_printed(text, DECIMAL_POINT, &error))
		set_computed_error(input, metric, error * (converted / (relative ? 100 : value)));
}

/* The action stores Google Benchmark's spreads and fits as if they were benchmarks. */
static bool is_gbench_statistic(Str name)
{
	const char *suffix = str_last(name, '_');
	return suffix &&
	       is_one_of(str_between(suffix, str_end(name)), WORDS("_stddev", "_cv", "_BigO", "_RMS"));
}

static void write_bench(Input *input, const json_t *bench, Str suite, Str tool)
{
	Str unit = str_trim(str(optional_text(bench, "unit"))), further = STR("");
	/* For Go, the rest of the line may follow the unit: "ns/op   72 B/op   2 allocs/op". */
	if (str_is(tool, "go")) {
		further = unit;
		unit = next_word(&further);
	}
	double value = number_at(input, bench, "value");
	Str name = str(required_text(input, bench, "name"));
	if (str_is(tool, "googlecpp") && is_gbench_statistic(name))
		return;
	begin_result(input, name);
	set_text(input, "section", suite);
	const char *metric = set_quantity(input, unit.n ? STR("") : STR("value"), value, unit);
	settle_direction(input, metric, tool);
	set_range(input, metric, json_object_get(bench, "range"), value);
	if (isnan(value))
		set_failed(input, STR("no value"));
	while (parse_printed(next_word(&further), DECIMAL_POINT, &value)) {
		unit = next_word(&further);
		metric = set_quantity(input, STR(""), value, unit);
		settle_direction(input, metric, tool);
		if (str_is(unit, "MB/s"))
			mark_verbatim(input, metric);
	}
	end_result(input);
}

static void import_run(Input *input, const json_t *run, Str suite)
{
	/* The earliest files have the id alone. The people of a commit are left behind. */
	const json_t *commit = json_object_get(run, "commit"),
	             *benches = required_array(input, run, "benches");
	state_commit(input, str(json_is_string(commit) ? json_string_value(commit)
	                                               : optional_text(commit, "id")));
	state_unix_date(input, number_at(input, run, "date") / 1000);
	for (size_t i = 0; i < json_array_size(benches); i++)
		write_bench(input, json_array_get(benches, i), suite, str(optional_text(run, "tool")));
}

/* Two histories are compared by their newest runs, which a pool of all the commits would hide. */
static void import_entries(Input *input, const json_t *data)
{
	const json_t *entries = required_object(input, data, "entries");
	size_t left_out = 0;
	for (Member suite = MEMBERS_OF(entries); next_member(&suite);) {
		const json_t *runs = required_array(input, entries, suite.key);
		size_t count = json_array_size(runs),
		       first = input->paths_may_be_arms && count ? count - 1 : 0;
		for (size_t i = first; i < count; i++)
			import_run(input, json_array_get(runs, i), str(suite.key));
		left_out += first;
	}
	if (left_out)
		inform("%s: took the newest run of each suite, and left out %zu older; for the whole "
		       "history, name the file alone",
		       input->path, left_out);
}

static bool recognise_script(Input *input)
{
	return str_starts(str_trim(input->text), PREFIX);
}

static void import_script(Input *input)
{
	Str name, text;
	if (!split_at(input->text, "=", &name, &text))
		refuse(input, "expected \"" PREFIX " = \"");
	take_end(&text, ";");
	json_t *data = parse_json(input, text);
	import_entries(input, data);
	json_decref(data);
}

/* With external-data-json-path, the action keeps the history as plain JSON. */
static bool is_history(const json_t *json)
{
	return json_object_get(json, "entries") && json_object_get(json, "lastUpdate");
}

static bool recognise_json(Input *input)
{
	const json_t *first = json_array_get(input->json, 0);
	return is_history(input->json) ||
	       (json_object_get(first, "name") && json_object_get(first, "unit") &&
	        json_object_get(first, "value"));
}

static void import_json(Input *input)
{
	if (!json_is_array(input->json))
		import_entries(input, input->json);
	for (size_t i = 0; i < json_array_size(input->json); i++)
		write_bench(input, json_array_get(input->json, i), STR(""), STR(""));
}

const Format action_history_format = {"action-js", recognise_script, import_script},
             action_custom_format = {"action-json", recognise_json, import_json};
