/* Google Benchmark's CSV. */
#include "gbench.h"

static const char *const columns[] = {"name",     "iterations", "real_time",
                                      "cpu_time", "time_unit",  NULL};

static bool recognise(Input *input)
{
	return has_columns(input, columns);
}

static json_t *row_as_json(const Input *input, size_t row)
{
	json_t *json = json_object();
	for (Words field = columns; *field; field++) {
		Str cell = cell_under(input, row, *field);
		bool is_text = is_one_of(str(*field), WORDS("name", "time_unit"));
		json_object_set_new(json, *field,
		                    is_text ? json_stringn(cell.p, cell.n)
		                            : json_real(ungrouped_number(input, cell)));
	}
	/* A skip has a message too, and "false" for the error. */
	Str error = cell_under(input, row, "error_occurred"),
	    message = cell_under(input, row, "error_message");
	bool failed = str_eq_nocase(error, STR("true"));
	if (failed || message.n) {
		json_object_set_new(json, failed ? "error_occurred" : "skipped", json_true());
		json_object_set_new(json, failed ? "error_message" : "skip_message",
		                    json_stringn(message.p, message.n));
	}
	json_object_set_new(json, "cells", json_integer((json_int_t)row));
	return json;
}

static void import(Input *input)
{
	require_columns(input, columns);
	json_t *rows = json_array();
	for (size_t row = 0; row < input->sheet.rows.n; row++)
		/* The row of an error has no cells for the counters. */
		if (cell_under(input, row, "error_message").n || visit_row(input, row))
			json_array_append_new(rows, row_as_json(input, row));
	import_gbench_rows(input, rows);
	json_decref(rows);
}

const Format gbench_csv_format = {"gbench-csv", recognise, import};
