/* hyperfine --export-json and --export-csv. Version 1 has times in seconds; 2 states its units. */
#include "../defaults.h"
#include "../known_csv.h"
#include "base/secret.h"

static const Words required = WORDS("command", "mean", "stddev", "median", "user", "system");
static const Words required_in_2 = WORDS("command", "time_wall_clock_unit", "time_wall_clock_mean");

/* Version 2's metrics that we have names for. The kernel splits CPU time by sampling, so its two
 * parts are not judged. */
static const struct {
	const char *key, *field;
	bool is_part;
} metrics[] = {{"time_wall_clock", "time_us", false},
               {"time_cpu", "cpu_us", false},
               {"time_user", "user_us", true},
               {"time_system", "system_us", true},
               {"memory_peak_resident", "peak_memory_bytes", false}};

static void set_metric(Input *input, Str key, double value, Str unit)
{
	for (size_t i = 0; i < COUNT(metrics); i++) {
		if (!str_is(key, metrics[i].key))
			continue;
		set_converted(input, metrics[i].field, value, unit);
		if (metrics[i].is_part)
			mark_verbatim(input, metrics[i].field);
		return;
	}
	keep_number(input, str_is(key, "cpu_cycles") ? STR("cycles") : key, value);
}

static bool recognise_json(Input *input)
{
	return json_object_get(first_in(input->json, "results"), "command");
}

typedef struct {
	Str name;
	json_t *parameters; /* NULL if there are none */
	size_t occurrence;
} Command;

/* A parameter is a secret if it is named like one, or was hidden in the command. */
static const char *safe_value(const char *command, const char *name, const char *value)
{
	if (strstr(command, value) && !strstr(without_secrets(command), value))
		return "***";
	const char *pair = without_secrets(keepf("%s=%s", name, value));
	return strchr(pair, '=') + 1;
}

/* A parameter that only a hook uses leaves the command the same, so it must be stated. */
static bool is_shown(const Command *command, const json_t *value)
{
	return str_find(command->name, setting_text(value).p);
}

/* Takes a copy of `parameters`, which the caller frees. */
static Command command_of(Input *input, const char *text, const json_t *parameters)
{
	Command command = {str(without_secrets(text)), json_deep_copy(parameters), 0};
	Buf key = {0};
	for (Member at = MEMBERS_OF(parameters); next_member(&at);) {
		const char *given = json_string_value(
		    json_is_object(at.value) ? json_object_get(at.value, "value") : at.value);
		if (given)
			json_object_set_new(command.parameters, at.key,
			                    json_string(safe_value(text, at.key, given)));
		const json_t *value = json_object_get(command.parameters, at.key);
		if (!is_shown(&command, value))
			buf_printf(&key, "\n%s=%s", at.key, setting_text(value).p);
	}
	command.occurrence = count_occurrence(input, "%s%s", command.name.p, buf_str(&key).p);
	buf_release(&key);
	return command;
}

static void end_command(Input *input, const Command *command)
{
	for (Member at = MEMBERS_OF(command->parameters); next_member(&at);) {
		if (is_shown(command, at.value))
			continue;
		if (hyperfine_command_is_name(command->name))
			note_setting(input, at.key, setting_text(at.value));
		else
			add_case_json(input, str(at.key), at.value);
	}
	set_occurrence(input, command->occurrence);
	end_result(input);
}

/* Version 1 reports the peak of all the commands so far. One that is barely above the earlier ones
 * would come and go from run to run, so it is left out too. */
static void set_memory(Input *input, double bytes, double earlier_peak)
{
	const double clearly_above = 1.1;
	if (bytes >= earlier_peak && bytes < earlier_peak * clearly_above)
		add_caution(input,
		            "no peak memory: hyperfine repeats an earlier command's; run this one alone");
	else
		set_number(input, "peak_memory_bytes", bytes);
}

static void set_run(Input *input, const json_t *result, size_t run, double earlier_peak)
{
	/* The code is null if a signal ended the command. */
	const json_t *measured = json_array_get(json_object_get(result, "measurements"), run),
	             *code = measured ? json_object_get(measured, "exit_code")
	                              : json_array_get(json_object_get(result, "exit_codes"), run),
	             *time = json_array_get(json_object_get(result, "times"), run),
	             *memory = json_array_get(json_object_get(result, "memory_usage_byte"), run);
	if (code && number_of(input, code, "exit_codes") != 0) {
		set_failed(input, STR(""));
		set_json(input, "exit_code", code);
		return;
	}
	set_text(input, "status", STR("ok"));
	if (measured)
		required_object(input, measured, "time_wall_clock");
	else
		set_converted(input, "time_us", number_of(input, time, "times"), STR("s"));
	for (Member at = MEMBERS_OF(measured); next_member(&at);)
		if (json_is_object(at.value))
			set_metric(input, str(at.key), number_at(input, at.value, "value"),
			           str(optional_text(at.value, "unit")));
	if (memory)
		set_memory(input, number_of(input, memory, "memory_usage_byte"), earlier_peak);
}

/* Version 1 has only its mean, which is too unsteady to be judged where it is small. */
static void set_cpu(Input *input, const json_t *result)
{
	const double steady_seconds = 0.05;
	double seconds = number_at(input, result, "user") + number_at(input, result, "system");
	if (isnan(seconds))
		return;
	set_number(input, "cpu_us", round(in_unit_of(input, "cpu_us", seconds, STR("s"))));
	if (seconds < steady_seconds)
		mark_verbatim(input, "cpu_us");
}

static void set_summary(Input *input, const json_t *result)
{
	set_converted(input, "time_us", number_at(input, result, "mean"), STR("s"));
	set_spreads(input, "time_us", result, (SpreadKeys){"stddev", "median", "min", "max"}, STR("s"));
	set_cpu(input, result);
}

static void import_command(Input *input, const json_t *result, double earlier_peak)
{
	/* Version 1 puts the name in the command's place. */
	const char *title = *optional_text(result, "name") ? "name" : "command";
	Command command = command_of(input, required_text(input, result, title),
	                             json_object_get(result, "parameters"));
	size_t runs = json_array_size(json_object_get(result, "times")) +
	              json_array_size(json_object_get(result, "measurements"));
	if (!runs && !json_object_get(result, "mean"))
		refuse(input, "'%s' has no \"times\", \"measurements\" or \"mean\"", command.name.p);
	for (size_t i = 0; i < runs; i++) {
		begin_sample(input, command.name);
		set_run(input, result, i, earlier_peak);
		if (!i && is_set(input, "time_us"))
			set_cpu(input, result);
		set_json(input, "parameters", command.parameters);
		end_command(input, &command);
	}
	if (!runs) {
		begin_result(input, command.name);
		set_summary(input, result);
		set_json(input, "parameters", command.parameters);
		end_command(input, &command);
	}
	json_decref(command.parameters);
}

static void import_json(Input *input)
{
	const json_t *results = required_array(input, input->json, "results");
	double peak = 0;
	for (size_t i = 0; i < json_array_size(results); i++) {
		const json_t *result = json_array_get(results, i),
		             *memory = json_object_get(result, "memory_usage_byte");
		import_command(input, result, peak);
		for (size_t run = 0; run < json_array_size(memory); run++)
			peak = fmax(peak, json_number_value(json_array_get(memory, run)));
	}
}

static bool recognise_csv(Input *input)
{
	return has_csv_header(input, required) || has_csv_header(input, required_in_2);
}

/* Each metric has the columns KEY_unit, KEY_mean, KEY_stddev and so on. */
static void set_means(Input *input, const KnownCsv *csv)
{
	for (size_t i = 0; i < csv->fields.keys.n; i++) {
		Str key = csv->fields.keys.at[i];
		if (take_end(&key, "_mean"))
			set_metric(input, key, cell_number(csv, csv->fields.keys.at[i].p),
			           cell_text(csv, keepf("%.*s_unit", STR_ARG(key))));
	}
}

static void import_row(Input *input, const KnownCsv *csv)
{
	json_t *row = row_object(csv), *parameters = json_object();
	required_text(input, row, "command");
	const char *text = cell_text(csv, "command").p;
	for (size_t i = 0; i < csv->headers.n && i < csv->row.n; i++) {
		Str name = csv->headers.at[i], value = csv->row.cells[i];
		if (!take_nocase(&name, "parameter_") || !value.n)
			continue;
		json_object_set_new(parameters, name.p, json_string(value.p));
		const char *safe = safe_value(text, name.p, value.p);
		if (!str_is(value, safe))
			json_object_set_new(row, csv->fields.keys.at[i].p, json_string(safe));
	}
	Command command = command_of(input, text, parameters);
	begin_result(input, command.name);
	if (csv->required == required) {
		set_summary(input, row);
	} else {
		set_means(input, csv);
		set_spreads(input, "time_us", row,
		            (SpreadKeys){"time_wall_clock_stddev", "time_wall_clock_median",
		                         "time_wall_clock_min", "time_wall_clock_max"},
		            cell_text(csv, "time_wall_clock_unit"));
	}
	keep_cells(input, row, NULL);
	end_command(input, &command);
	json_decref(command.parameters);
	json_decref(parameters);
	json_decref(row);
}

static void import_csv(Input *input)
{
	KnownCsv csv;
	for (known_csv_open(&csv, input,
	                    has_csv_header(input, required_in_2) ? required_in_2 : required);
	     known_csv_next(&csv);)
		import_row(input, &csv);
	known_csv_close(&csv);
}

const Format hyperfine_format = {"hyperfine", recognise_json, import_json};
const Format hyperfine_csv_format = {"hyperfine-csv", recognise_csv, import_csv};
