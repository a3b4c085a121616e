/* Google Benchmark's JSON. A benchmark's repetitions are samples; without them, its aggregates make
 * one measurement. */
#include "gbench.h"

static const Words own_keys =
    WORDS("name", "run_name", "run_type", "family_index", "per_family_instance_index",
          "repetitions", "repetition_index", "real_time", "cpu_time", "time_unit", "error_occurred",
          "error_message", "skipped", "skip_message", "status", "arm", "source", "time_us",
          "cpu_time_us", "aggregate_name", "aggregate_unit", GBENCH_CELLS, GBENCH_CAUTION);
/* The rates restate the time, and a label may be anything. */
static const Words not_compared = WORDS("bytes_per_second", "items_per_second", "label");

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

bool describe_gbench_run(GbenchRun *run, Str line)
{
	Str before, after;
	double size;
	if (split_at(line, "Run on (", &before, &after))
		return number_parse(next_word(&after), &run->cpus);
	if (run->cpus == 0 || !split_at(line, " Unified ", &before, &after))
		return false;
	Str amount = next_word(&after);
	take_end(&amount, "K"); /* older versions have "8192K" for "8192 KiB" */
	if (!number_parse(amount, &size))
		return false;
	run->cache_kib = fmax(run->cache_kib, size);
	return true;
}

/* It names no processor, so its size stands for one. */
static void set_processor(Input *input, GbenchRun run)
{
	Buf text = {0};
	if (run.cpus > 0)
		buf_printf(&text, "%.0f CPUs", run.cpus);
	if (run.cpus > 0 && run.cache_kib > 0)
		buf_printf(&text, ", %.0f KiB cache", run.cache_kib);
	set_text(input, "cpu", buf_str(&text));
	buf_release(&text);
}

static void set_values(Input *input, const json_t *row, GbenchRun run)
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
	keep_cells(input, json_object_get(row, GBENCH_CELLS),
	           WORDS("real_time", "cpu_time", "time_unit"));
	for (Words field = not_compared; *field; field++)
		mark_verbatim(input, *field);
	if (*optional_text(row, GBENCH_CAUTION))
		add_caution(input, "%s", optional_text(row, GBENCH_CAUTION));
	set_processor(input, run);
	note_option(input, "program", run.program);
}

/* Writes the row only if it is the centre of a benchmark that has no samples. */
static void import_aggregate(Input *input, const GbenchIndex *index, const json_t *row, Str name,
                             GbenchRun run)
{
	Str base = base_of(name);
	const json_t *mean = find_row(index, base, "_mean"), *median = find_row(index, base, "_median");
	if (find_row(index, base, "") ||
	    !(str_ends(name, "_mean") || (!mean && str_ends(name, "_median"))))
		return;
	begin_sample(input, base);
	set_values(input, row, run);
	set_spread(input, "time_us", "median", time_in(input, median, "real_time"), STR(""));
	set_spread(input, "time_us", "sd",
	           time_in(input, find_row(index, base, "_stddev"), "real_time"), STR(""));
	end_result(input);
}

void import_gbench_rows(Input *input, const json_t *rows, GbenchRun run)
{
	GbenchIndex index = {0};
	for (size_t i = 0; i < json_array_size(rows); i++)
		if (map_intern(&index.names, str(optional_text(json_array_get(rows, i), "name"))) ==
		    index.first.n)
			PUSH(index.first, json_array_get(rows, i));
	input->place.line = run.line;
	for (size_t i = 0; i < json_array_size(rows); i++) {
		const json_t *row = json_array_get(rows, i);
		Str name = str(required_text(input, row, "name"));
		if (is_aggregate(&index, row, name)) {
			import_aggregate(input, &index, row, name, run);
			continue;
		}
		begin_sample(input, name);
		set_values(input, row, run);
		end_result(input);
	}
	map_release(&index.names);
	free(index.first.at);
}

static void import(Input *input)
{
	const double kibi = 1024;
	const json_t *context = json_object_get(input->json, "context"),
	             *caches = json_object_get(context, "caches");
	GbenchRun run = {.cpus = json_number_value(json_object_get(context, "num_cpus"))};
	for (size_t i = 0; i < json_array_size(caches); i++) {
		const json_t *cache = json_array_get(caches, i);
		if (str_is(str(optional_text(cache, "type")), "Unified"))
			run.cache_kib =
			    fmax(run.cache_kib, json_number_value(json_object_get(cache, "size")) / kibi);
	}
	state_date(input, str(optional_text(context, "date")));
	import_gbench_rows(input, required_array(input, input->json, "benchmarks"), run);
}

const Format gbench_format = {"gbench", recognise, import};
