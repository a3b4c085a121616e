/* llama-bench's JSON, JSONL and CSV, and the records of all its outputs. */
#include "llama.h"

#include "../known_csv.h"
#include "base/utf8.h"

enum { MAX_SETTINGS = 200 };

static const Words required = WORDS("avg_ts", "model_type", "n_prompt", "n_gen");
static const Words not_settings =
    WORDS("build_commit", "build_number", "test_time", "test", "model_type", "model_size",
          "model_n_params", "n_prompt", "n_gen", "n_depth", "avg_ns", "stddev_ns", "avg_ts",
          "stddev_ts", "samples_ns", "samples_ts");
/* Those that move the speed most, and that two runs are held to agree on. */
static const Words weighty_settings = WORDS("backends", "n_gpu_layers", "n_threads", "n_batch",
                                            "n_ubatch", "flash_attn", "type_k", "type_v");

/* As the Markdown table has it: pp512, tg128, pp512+tg128, pp512 @ d4096. */
static void add_test(const Input *input, Buf *out, const json_t *row)
{
	if (*optional_text(row, "test")) {
		utf8_fold_spaces(out, str(optional_text(row, "test")));
		return;
	}
	double prompt = number_at(input, row, "n_prompt"), generated = number_at(input, row, "n_gen"),
	       depth = number_at(input, row, "n_depth");
	if (!(prompt > 0 || generated > 0))
		refuse(input, "a result has neither n_prompt nor n_gen");
	if (prompt > 0)
		buf_printf(out, "pp%.0f%s", prompt, generated > 0 ? "+" : "");
	if (generated > 0)
		buf_printf(out, "tg%.0f", generated);
	if (depth > 0)
		buf_printf(out, " @ d%.0f", depth);
}

/* Spelt as in the CSV, so that the outputs agree. A Markdown table leaves out what is the default.
 */
static void offer_settings(Input *input, const json_t *row, const Map *settings)
{
	for (size_t i = 0; i < settings->keys.n; i++) {
		Str name = settings->keys.at[i];
		const json_t *value = json_object_get(row, name.p);
		if (!value)
			offer_case(input, name, STR("default"));
		else if (json_is_boolean(value))
			offer_case(input, name, json_is_true(value) ? STR("1") : STR("0"));
		else
			offer_case_json(input, name, value);
	}
}

static void write_row(Input *input, const json_t *row, const Map *settings, bool keeps_cells)
{
	Buf model = {0}, test = {0};
	utf8_fold_spaces(&model, str(required_text(input, row, "model_type")));
	add_test(input, &test, row);
	state_commit(input, str(optional_text(row, "build_commit")));
	state_date(input, str(optional_text(row, "test_time")));
	const json_t *samples = json_object_get(row, "samples_ts");
	for (size_t i = 0; i == 0 || i < json_array_size(samples); i++) {
		const json_t *sample = json_array_get(samples, i);
		double rate =
		    sample ? number_of(input, sample, "samples_ts") : number_at(input, row, "avg_ts");
		begin_result(input, STR(""));
		set_text(input, "model", buf_str(&model));
		set_text(input, "test", buf_str(&test));
		offer_settings(input, row, settings);
		for (Words key = weighty_settings; *key; key++)
			note_setting_json(input, *key, json_object_get(row, *key));
		if (rate > 0)
			set_number(input, "tokens_per_sec", rate);
		else
			set_failed(input, STR("no tokens a second"));
		if (rate > 0 && !sample)
			set_spread(input, "tokens_per_sec", "sd", number_at(input, row, "stddev_ts"), STR(""));
		if (keeps_cells)
			keep_cells(input, row, NULL);
		end_result(input);
	}
	buf_release(&model);
	buf_release(&test);
}

static Str error_message(Input *input)
{
	for (Lines at = lines_of(input); next_line(&at);)
		if (str_find(at.line, ": error: failed to") || is_crash_line(at.line))
			return str_trim(at.line);
	return STR("");
}

void llama_write(Input *input, json_t *rows, bool keeps_cells)
{
	Map settings = {0};
	input->place.line = 0;
	for (size_t i = 0; i < json_array_size(rows); i++)
		for (Member at = MEMBERS_OF(json_array_get(rows, i)); next_member(&at);)
			if (!is_one_of(str(at.key), not_settings) &&
			    map_intern(&settings, str(at.key)) == MAX_SETTINGS)
				refuse(input, "more settings than the limit of %d", MAX_SETTINGS);
	for (size_t i = 0; i < json_array_size(rows); i++)
		write_row(input, json_array_get(rows, i), &settings, keeps_cells);
	Str error = error_message(input);
	if (error.n || !json_array_size(rows))
		write_failure(input, STR(WHOLE_RUN), error.n ? error : STR("a header and no results"));
	map_release(&settings);
	json_decref(rows);
}

static bool recognise_json(Input *input)
{
	return any_object_has(input, "avg_ts") && any_object_has(input, "model_type");
}

static void import_json(Input *input)
{
	llama_write(input, json_deep_copy(json_objects(input)), false);
}

static bool recognise_csv(Input *input)
{
	return has_csv_header(input, required);
}

static void import_csv(Input *input)
{
	json_t *rows = json_array();
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);) {
		json_t *row = row_object(&csv);
		/* A commit such as 1234e56 is no number. */
		json_object_set_new(row, "build_commit", json_string(cell_text(&csv, "build_commit").p));
		json_array_append_new(rows, row);
	}
	llama_write(input, rows, true);
	known_csv_close(&csv);
}

const Format llama_json_format = {"llama-json", recognise_json, import_json},
             llama_csv_format = {"llama-csv", recognise_csv, import_csv};
