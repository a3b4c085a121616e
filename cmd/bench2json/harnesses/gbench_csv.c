/* Google Benchmark's CSV. */
#include "../known_csv.h"
#include "gbench.h"

static const Words required = WORDS("name", "iterations", "real_time", "cpu_time", "time_unit");

static bool recognise(Input *input)
{
	return has_csv_header(input, required);
}

static json_t *row_as_json(const KnownCsv *csv)
{
	json_t *json = json_object();
	for (Words field = WORDS("name", "time_unit"); *field; field++)
		json_object_set_new(json, *field, json_string(cell_text(csv, *field).p));
	for (Words field = WORDS("iterations", "real_time", "cpu_time"); *field; field++)
		json_object_set_new(json, *field, json_real(cell_number(csv, *field)));
	/* A skip has a message too, and "false" for the error. */
	Str message = cell_text(csv, "error_message");
	bool failed = str_eq_nocase(cell_text(csv, "error_occurred"), STR("true"));
	if (failed || message.n) {
		json_object_set_new(json, failed ? "error_occurred" : "skipped", json_true());
		json_object_set_new(json, failed ? "error_message" : "skip_message",
		                    json_string(message.p));
	}
	json_object_set_new(json, GBENCH_CELLS, row_object(csv));
	return json;
}

static void import(Input *input)
{
	json_t *rows = json_array();
	GbenchRun run = {0};
	for (Lines at = lines_of(input); next_line(&at) && !str_starts(at.line, "name,");)
		describe_gbench_run(&run, at.line);
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);)
		json_array_append_new(rows, row_as_json(&csv));
	import_gbench_rows(input, rows, run);
	known_csv_close(&csv);
	json_decref(rows);
}

const Format gbench_csv_format = {"gbench-csv", recognise, import};
