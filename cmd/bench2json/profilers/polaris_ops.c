/* Polaris's statistics for each op: *-opstats.json, and the CSV of --dump_stats_csv. */
#include "../known_csv.h"
#include "support.h"

static const Words required = WORDS("opname", "optype", "op_rpt_count", "msecs", "wlname");

static void describe(Input *input, const json_t *op)
{
	json_t *parameters = json_object();
	for (Words key = WORDS("opnum", "op_rpt_count", "pipe", "precision", "rsrc_bnck"); *key;
	     key++) {
		json_t *value = json_object_get(op, *key);
		if (json_is_number(value))
			json_object_set(parameters, *key, value);
		else
			put_parameter(parameters, *key, str(json_string_value(value)));
	}
	set_parameters(input, parameters);
	if (says_true(json_object_get(op, "removed")))
		set_text(input, "notes", STR("removed"));
	else if (says_true(json_object_get(op, "fused")))
		set_text(input, "notes", STR("fused"));
}

static double microseconds_at(const Input *input, const json_t *op, const char *key)
{
	return in_unit_of(input, "time_us", number_at(input, op, key), STR("ms"));
}

static void begin_op(Input *input, const json_t *run, const json_t *op)
{
	/* A block that repeats, such as a transformer's, is simulated once. */
	double repeats = number_at(input, op, "op_rpt_count"), batch = number_at(input, run, "batch");
	if (!(repeats >= 0))
		refuse(input, "the op '%s' has no op_rpt_count", optional_text(op, "opname"));
	Buf name = {0};
	buf_printf(&name, "%s/%s", required_text(input, run, "wlname"),
	           optional_text(run, "wlinstance"));
	begin_result(input, buf_str(&name));
	buf_release(&name);
	set_text(input, "hardware", str(optional_text(run, "devname")));
	if (!isnan(batch))
		set_number(input, "batch", batch);
	set_text(input, "layer", str(required_text(input, op, "opname")));
	set_text(input, "op", str(required_text(input, op, "optype")));
	set_number(input, "time_us", microseconds_at(input, op, "msecs") * repeats);
	set_number(input, "total_cycles", number_at(input, op, "cycles") * repeats);
	set_number(input, "ideal_time_us", microseconds_at(input, op, "ideal_msecs") * repeats);
	describe(input, op);
	/* The CSV's headers are in small letters. */
	const char *frequency = json_object_get(run, "freq_MHz") ? "freq_MHz" : "freq_mhz";
	Buf text = {0};
	if (isfinite(number_at(input, run, frequency)))
		number_format(&text, number_at(input, run, frequency));
	note_setting(input, "freq_MHz", buf_str(&text));
	buf_release(&text);
	mark_verbatim(input, "total_cycles");
}

static bool recognise_json(Input *input)
{
	return json_is_array(json_object_get(input->json, "operatorstats"));
}

static void import_json(Input *input)
{
	const json_t *ops = required_array(input, input->json, "operatorstats");
	for (size_t i = 0; i < json_array_size(ops); i++) {
		begin_op(input, input->json, json_array_get(ops, i));
		end_result(input);
	}
}

static bool recognise_csv(Input *input)
{
	return has_csv_header(input, required);
}

static void import_csv(Input *input)
{
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);) {
		json_t *row = row_object(&csv);
		begin_op(input, row, row);
		keep_cells(input, row, NULL);
		end_result(input);
		json_decref(row);
	}
	known_csv_close(&csv);
}

const Format polaris_ops_format = {"polaris-ops", recognise_json, import_json},
             polaris_ops_csv_format = {"polaris-ops-csv", recognise_csv, import_csv};
