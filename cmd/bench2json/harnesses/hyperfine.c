/* hyperfine --export-json and --export-csv. Times are in seconds. */
#include "../known_csv.h"
#include "base/secret.h"

static const Words required = WORDS("command", "mean", "stddev", "median", "user", "system");

static bool recognise_json(Input *input)
{
	return json_object_get(first_in(input->json, "results"), "command");
}

/* A parameter that only a hook uses leaves the command the same, and so does a hook of its own. */
static void end_command(Input *input, const json_t *result, size_t occurrence)
{
	const json_t *parameters = json_object_get(result, "parameters");
	set_json(input, "parameters", parameters);
	for (Member at = MEMBERS_OF(parameters); next_member(&at);)
		offer_case_json(input, str(at.key), at.value);
	offer_count(input, STR("occurrence"), occurrence);
	end_result(input);
}

static void set_run(Input *input, const json_t *result, size_t run)
{
	/* The code is null if a signal ended the command. */
	const json_t *code = json_array_get(json_object_get(result, "exit_codes"), run),
	             *time = json_array_get(json_object_get(result, "times"), run),
	             *memory = json_array_get(json_object_get(result, "memory_usage_byte"), run);
	if (code && number_of(input, code, "exit_codes") != 0) {
		set_failed(input, STR(""));
		set_json(input, "exit_code", code);
		return;
	}
	set_text(input, "status", STR("ok"));
	set_converted(input, "time_us", number_of(input, time, "times"), STR("s"));
	if (memory)
		set_number(input, "peak_memory_bytes", number_of(input, memory, "memory_usage_byte"));
}

static void set_summary(Input *input, const json_t *result)
{
	set_converted(input, "time_us", number_at(input, result, "mean"), STR("s"));
	set_spreads(input, "time_us", result, (SpreadKeys){"stddev", "median", "min", "max"}, STR("s"));
}

static void import_command(Input *input, const json_t *result)
{
	Str command = str(without_secrets(required_text(input, result, "command")));
	size_t runs = json_array_size(json_object_get(result, "times"));
	Buf parameters = {0};
	add_json(&parameters, json_object_get(result, "parameters"));
	size_t occurrence = count_occurrence(input, "%s%s", command.p, buf_str(&parameters).p);
	buf_release(&parameters);
	for (size_t i = 0; i < runs; i++) {
		begin_sample(input, command);
		set_run(input, result, i);
		end_command(input, result, occurrence);
	}
	if (runs)
		return;
	if (!json_object_get(result, "mean"))
		refuse(input, "'%s' has neither \"times\" nor \"mean\"", command.p);
	begin_result(input, command);
	set_summary(input, result);
	end_command(input, result, occurrence);
}

static void import_json(Input *input)
{
	const json_t *results = required_array(input, input->json, "results");
	for (size_t i = 0; i < json_array_size(results); i++)
		import_command(input, json_array_get(results, i));
}

static bool recognise_csv(Input *input)
{
	return has_csv_header(input, required);
}

static void import_row(Input *input, const KnownCsv *csv)
{
	json_t *row = row_object(csv);
	required_text(input, row, "command");
	begin_result(input, str(without_secrets(keep(cell_text(csv, "command")))));
	set_summary(input, row);
	for (size_t i = 0; i < csv->headers.n && i < csv->cells.n; i++) {
		Str name = csv->headers.at[i];
		if (take_nocase(&name, "parameter_"))
			offer_case(input, name, csv->cells.at[i]);
	}
	offer_occurrence(input);
	keep_cells(input, row, NULL);
	end_result(input);
	json_decref(row);
}

static void import_csv(Input *input)
{
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);)
		import_row(input, &csv);
	known_csv_close(&csv);
}

const Format hyperfine_format = {"hyperfine", recognise_json, import_json};
const Format hyperfine_csv_format = {"hyperfine-csv", recognise_csv, import_csv};
