/* Google Benchmark's JSON. A benchmark's repetitions are samples; without them, its aggregates make
 * one measurement. */
#include "gbench.h"

static const Words own_keys =
    WORDS("name", "run_name", "run_type", "family_index", "per_family_instance_index",
          "repetitions", "repetition_index", "real_time", "cpu_time", "time_unit", "error_occurred",
          "error_message", "skipped", "skip_message", "status", "arm", "source", "time_us",
          "cpu_time_us", "aggregate_name", "aggregate_unit", GBENCH_CELLS);

/* The rows, to be found by name. */
typedef struct {
	Map names;
	VEC(const json_t *) first;
} GbenchIndex;

static bool recognise(Input *input)
{
	const json_t *first = first_in(input->json, "benchmarks");
	return json_object_get(first, "real_time") || json_object_get(first, "run_type") ||
	       (json_object_get(input->json, "context") && json_object_get(input->json, "benchmarks"));
}

static const json_t *find_row(const GbenchIndex *index, Str base, const char *suffix)
{
	static Buf name;
	name.n = 0;
	buf_add(&name, base);
	buf_puts(&name, suffix);
	size_t number = map_find(&index->names, buf_str(&name));
	return number < index->first.n ? index->first.at[number] : NULL;
}

static Str base_of(Str name)
{
	const char *last = str_last(name, '_');
	return last ? str_between(name.p, last) : name;
}

/* Only newer JSON has run_type. Elsewhere a name tells, but BM_mean may be a benchmark of its own,
 * and users add aggregates of any name. */
static bool is_aggregate(const GbenchIndex *index, const json_t *row, Str name)
{
	if (json_object_get(row, "run_type"))
		return str_is(str(optional_text(row, "run_type")), "aggregate");
	Str base = base_of(name), suffix = str_skip(name, base.n);
	const json_t *deviation = find_row(index, base, "_stddev");
	if (is_one_of(suffix, WORDS("_stddev", "_cv")))
		return find_row(index, base, "_mean") || find_row(index, base, "");
	if (is_one_of(suffix, WORDS("_mean", "_median")))
		return deviation || find_row(index, base, "");
	return str_is(suffix, "_BigO") || str_is(suffix, "_RMS") ||
	       (suffix.n && json_equal(json_object_get(row, "iterations"),
	                               json_object_get(deviation, "iterations")));
}

static double time_in(const Input *input, const json_t *row, const char *key)
{
	Str unit = str(json_object_get(row, "time_unit") ? optional_text(row, "time_unit") : "ns");
	return in_unit_of(input, "time_us", number_at(input, row, key), unit);
}

static void set_values(Input *input, const json_t *row)
{
	bool failed = json_is_true(json_object_get(row, "error_occurred"));
	if (failed) {
		set_failed(input, str(optional_text(row, "error_message")));
	} else if (json_is_true(json_object_get(row, "skipped"))) {
		set_skipped(input, str(optional_text(row, "skip_message")));
	} else {
		set_text(input, "status", STR("ok"));
		set_number(input, "time_us", time_in(input, row, "real_time"));
		set_number(input, "cpu_time_us", time_in(input, row, "cpu_time"));
		keep_members(input, row, own_keys);
	}
	keep_cells(input, json_object_get(row, GBENCH_CELLS), WORDS("real_time", "cpu_time"));
}

/* Returns false unless the row is the centre of a benchmark that has no samples. */
static bool import_aggregate(Input *input, const GbenchIndex *index, const json_t *row, Str name)
{
	Str base = base_of(name);
	const json_t *mean = find_row(index, base, "_mean"), *median = find_row(index, base, "_median");
	if (find_row(index, base, "") ||
	    !(str_ends(name, "_mean") || (!mean && str_ends(name, "_median"))))
		return false;
	begin_sample(input, base);
	set_values(input, row);
	set_spread(input, "time_us", "median", time_in(input, median, "real_time"), STR(""));
	set_spread(input, "time_us", "sd",
	           time_in(input, find_row(index, base, "_stddev"), "real_time"), STR(""));
	end_result(input);
	return true;
}

void import_gbench_rows(Input *input, const json_t *rows, GbenchRun run)
{
	GbenchIndex index = {0};
	size_t left_out = 0;
	for (size_t i = 0; i < json_array_size(rows); i++)
		if (map_intern(&index.names, str(optional_text(json_array_get(rows, i), "name"))) ==
		    index.first.n)
			PUSH(index.first, json_array_get(rows, i));
	input->place.line = run.line;
	for (size_t i = 0; i < json_array_size(rows); i++) {
		const json_t *row = json_array_get(rows, i);
		Str name = str(required_text(input, row, "name"));
		if (!is_aggregate(&index, row, name)) {
			begin_sample(input, name);
			offer_case(input, STR("cpus"), run.cpus);
			offer_case(input, STR("cache"), run.cache);
			set_values(input, row);
			end_result(input);
			continue;
		}
		bool is_centre = import_aggregate(input, &index, row, name);
		const json_t *cells = json_object_get(row, GBENCH_CELLS);
		if (cells) {
			/* It has no metric, but stored baselines have the row. */
			begin_result(input, name);
			keep_cells(input, cells, NULL);
			end_result(input);
		} else if (!is_centre) {
			left_out++;
		}
	}
	if (left_out)
		inform("%s: left out %zu aggregate row%s: they are not samples", input->path, left_out,
		       plural(left_out));
	map_release(&index.names);
	free(index.first.at);
}

static void import(Input *input)
{
	state_date(input, str(optional_text(json_object_get(input->json, "context"), "date")));
	import_gbench_rows(input, required_array(input, input->json, "benchmarks"), (GbenchRun){0});
}

const Format gbench_format = {"gbench", recognise, import};
