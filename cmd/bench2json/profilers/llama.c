/* llama-bench's JSON, JSONL and CSV, and the records of all its outputs. */
#include "llama.h"

#include "../defaults.h"
#include "../known_csv.h"
#include "base/utf8.h"

static const Words required = WORDS("avg_ts", "model_type", "n_prompt", "n_gen");
static const Words not_settings =
    WORDS("build_commit", "build_number", "test_time", "test", "model_type", "model_size",
          "model_n_params", "n_prompt", "n_gen", "n_depth", "avg_ns", "stddev_ns", "avg_ts",
          "stddev_ts", "samples_ns", "samples_ts", "cpu_info", "gpu_info");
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

static void set_settings(Input *input, const json_t *row)
{
	for (Words key = weighty_settings; *key; key++) {
		Str value = setting_text(json_object_get(row, *key));
		if (llama_setting_is_case(str(*key), value))
			add_case(input, str(*key), value);
		note_setting(input, *key, value);
	}
	for (Member at = MEMBERS_OF(row); next_member(&at);)
		if (!is_one_of(str(at.key), not_settings) && !is_one_of(str(at.key), weighty_settings))
			note_option(input, at.key, setting_text(at.value));
}

static void set_processors(Input *input, const json_t *row)
{
	Buf names = {0};
	for (Words key = WORDS("cpu_info", "gpu_info"); *key; key++) {
		if (*optional_text(row, *key)) {
			buf_separate(&names, " + ");
			buf_add(&names, str_trim(str(optional_text(row, *key))));
		}
	}
	set_text(input, "cpu", buf_str(&names));
	buf_release(&names);
}

static void write_row(Input *input, const json_t *row, bool keeps_cells)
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
		set_settings(input, row);
		set_processors(input, row);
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
	input->place.line = 0;
	for (size_t i = 0; i < json_array_size(rows); i++)
		write_row(input, json_array_get(rows, i), keeps_cells);
	Str error = error_message(input);
	if (error.n || !json_array_size(rows))
		write_failure(input, STR(WHOLE_RUN), error.n ? error : STR("a header and no results"));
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
