/* Polaris's study-summary.json. */
#include "format.h"

static bool recognise(Input *input)
{
	const json_t *rows = json_object_get(input->json, "summary");
	return json_is_array(rows) &&
	       (!json_array_size(rows) || json_object_get(json_array_get(rows, 0), "wlname"));
}

static void import(Input *input)
{
	const json_t *rows = required_array(input, input->json, "summary");
	for (size_t i = 0; i < json_array_size(rows); i++) {
		const json_t *row = json_array_get(rows, i);
		const char *name =
		    keepf("%s/%s", required_text(input, row, "wlname"), optional_text(row, "wlinstance"));
		Buf *out = begin_measurement(input);
		put_string(out, "name", name);
		put_string(out, "hardware", optional_text(row, "devname"));
		put_json_value(out, STR("batch"), json_object_get(row, "bs"));
		put_number(out, "score",
		           number_of(input, json_object_get(row, "perf_projection"), "perf_projection"));
		put_json_members(out, row, "name|hardware|batch|score|source");
		end_record(input);
	}
}

const Format polaris_summary_format = {"polaris-summary", recognise, import};
