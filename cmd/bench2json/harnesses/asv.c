/* A results file of airspeed velocity: one machine, commit and environment. */
#include "../format.h"
#include "io/path.h"

#define SKIPPED "NaN"

/* The file states no unit, but a benchmark's kind is the start of its function's name. */
static const struct {
	const char *prefix, *field, *unit;
} kinds[] = {{"time", "time_us", "s"},
             {"mem", "memory_bytes", "bytes"},
             {"peakmem", "peak_memory_bytes", "bytes"}};

typedef struct {
	Input *input;
	const json_t *columns;
	json_t *descriptions; /* benchmarks.json, one folder up; loaded when a name tells nothing */
	bool has_looked;
	const json_t *version; /* of the benchmark that is being read: a hash of its code */
} AsvFile;

/* A results folder also has machine.json and benchmarks.json, with no results in them. */
static bool is_description(const Input *input)
{
	return json_is_integer(json_object_get(input->json, "version")) &&
	       !json_object_get(input->json, "results") &&
	       is_one_of(path_name(input->path), WORDS("machine.json", "benchmarks.json"));
}

static bool recognise(Input *input)
{
	return (json_object_get(input->json, "commit_hash") &&
	        json_is_object(json_object_get(input->json, "results"))) ||
	       is_description(input);
}

/* A bare NaN is a skip and null a failure, so NaN must not become null, as it does elsewhere. */
static json_t *parse_with_skips(const Input *input)
{
	Buf quoted = {0};
	bool in_string = false;
	for (Str rest = input->text; rest.n;) {
		if (!in_string && str_take(&rest, SKIPPED)) {
			buf_puts(&quoted, "\"" SKIPPED "\"");
			continue;
		}
		size_t length = in_string && *rest.p == '\\' && rest.n > 1 ? 2 : 1;
		if (*rest.p == '"')
			in_string = !in_string;
		buf_add(&quoted, (Str){rest.p, length});
		rest = str_skip(rest, length);
	}
	json_t *json = parse_json(input, buf_str(&quoted));
	buf_release(&quoted);
	return json;
}

/* In version 2 an entry is a list under result_columns; in version 1 an object, or the result. */
static const json_t *column_of(const AsvFile *file, const json_t *entry, const char *name)
{
	for (size_t i = 0; i < json_array_size(file->columns); i++)
		if (str_is(str(json_string_value(json_array_get(file->columns, i))), name))
			return json_array_get(entry, i);
	if (json_is_object(entry))
		return json_object_get(entry, name);
	return !file->columns && strcmp(name, "result") == 0 ? entry : NULL;
}

static Str described_unit(AsvFile *file, const char *name)
{
	const char *path = file->input->path;
	if (!file->has_looked) {
		path = keepf("%.*s../benchmarks.json", (int)(path_name(path).p - path), path);
		file->descriptions = load_json_file(path);
		file->has_looked = true;
	}
	Str unit = str(optional_text(json_object_get(file->descriptions, name), "unit"));
	return str_is(unit, "unit") ? STR("") : unit;
}

static void set_value(AsvFile *file, const char *name, double value)
{
	const char *dot = strrchr(name, '.');
	Str function = str(dot ? dot + 1 : name);
	for (size_t i = 0; i < COUNT(kinds); i++) {
		if (str_starts_nocase(function, kinds[i].prefix)) {
			set_converted(file->input, kinds[i].field, value, str(kinds[i].unit));
			return;
		}
	}
	set_quantity(file->input, STR(""), value, described_unit(file, name));
}

/* The last parameter changes fastest. Their names are not in this file. */
static void add_parameters(Input *input, const json_t *parameters, size_t combination, size_t total)
{
	for (size_t i = 0; i < json_array_size(parameters); i++) {
		const json_t *values = json_array_get(parameters, i);
		total /= json_array_size(values);
		Str value = str(json_string_value(json_array_get(values, combination / total))), address;
		combination %= total;
		value = unquoted(value, '\'');
		/* An object's address differs from run to run. */
		split_at(value, " at 0x", &value, &address);
		Buf name = {0};
		buf_printf(&name, "param%zu", i + 1);
		add_case(input, buf_str(&name), value);
		buf_release(&name);
	}
}

static size_t count_combinations(const Input *input, const char *name, const json_t *parameters)
{
	enum { MAX_COMBINATIONS = 1000000 };
	size_t total = 1;
	for (size_t i = 0; i < json_array_size(parameters); i++)
		if ((total *= json_array_size(json_array_get(parameters, i))) > MAX_COMBINATIONS)
			refuse(input, "'%s' has more combinations than the limit of %d", name,
			       MAX_COMBINATIONS);
	return total;
}

static void write_value(AsvFile *file, const char *name, const json_t *value)
{
	Input *input = file->input;
	const json_t *setup = json_object_get(input->json, "params");
	if (!value || json_is_null(value))
		set_failed(input, STR(""));
	else if (str_is(str(json_string_value(value)), SKIPPED))
		set_skipped(input, STR(""));
	else
		set_value(file, name, number_of(input, value, name));
	set_json(input, "host", json_object_get(setup, "machine"));
	/* Unlike `host`, these keep the results of a folder from being pooled. */
	set_text(input, "machine", str(optional_text(setup, "machine")));
	set_text(input, "env", str(optional_text(input->json, "env_name")));
	set_text(input, "cpu", str(optional_text(setup, "cpu")));
	set_text(input, "arch", str(optional_text(setup, "arch")));
	set_text(input, "benchmark_version", str(json_string_value(file->version)));
	end_result(input);
}

static void import_benchmark(AsvFile *file, const char *name, const json_t *entry)
{
	const json_t *results = column_of(file, entry, "result"),
	             *parameters = column_of(file, entry, "params");
	file->version = column_of(file, entry, "version");
	if (!file->columns)
		file->version =
		    json_object_get(json_object_get(file->input->json, "benchmark_version"), name);
	if (!json_is_array(results)) {
		begin_result(file->input, str(name));
		write_value(file, name, results);
		return;
	}
	size_t total = count_combinations(file->input, name, parameters);
	if (total != json_array_size(results))
		refuse(file->input, "'%s' has %zu results for %zu combinations of parameters", name,
		       json_array_size(results), total);
	for (size_t i = 0; i < total; i++) {
		const json_t *samples = json_array_get(column_of(file, entry, "samples"), i);
		for (size_t j = 0; j < json_array_size(samples) || !j; j++) {
			begin_result(file->input, str(name));
			add_parameters(file->input, parameters, i, total);
			write_value(file, name,
			            json_array_size(samples) ? json_array_get(samples, j)
			                                     : json_array_get(results, i));
		}
	}
}

static void import(Input *input)
{
	if (is_description(input)) {
		input->passed_over++;
		return;
	}
	json_t *json = parse_with_skips(input);
	AsvFile file = {.input = input, .columns = json_object_get(json, "result_columns")};
	state_commit(input, str(optional_text(json, "commit_hash")));
	state_unix_date(input, number_shift(number_at(input, json, "date"), -3));
	for (Member at = MEMBERS_OF(required_object(input, json, "results")); next_member(&at);)
		import_benchmark(&file, at.key, at.value);
	json_decref(file.descriptions);
	json_decref(json);
}

const Format asv_format = {"asv", recognise, import};
