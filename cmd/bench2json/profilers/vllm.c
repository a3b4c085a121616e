/* vLLM's serving benchmark: what --save-result writes, and the summary that it prints. */
#include <time.h>

#include "support.h"

#define TITLE "Serving Benchmark Result"

static const Words settings =
    WORDS("backend", "label", "dataset_name", "random_input_len", "random_output_len",
          "request_rate", "max_concurrency", "num_prompts");

/* The labels of the summary that are not its keys in other words. */
static const struct {
	const char *label, *key;
} labels[] = {
    {"Successful requests", "completed"},
    {"Failed requests", "failed"},
    {"Maximum request concurrency", "max_concurrency"},
    {"Request rate configured", "request_rate"},
    {"Traffic request rate", "request_rate"},
    {"Total generated tokens", "total_output_tokens"},
    {"Output token throughput", "output_throughput"},
};

static bool is_latency(Str key)
{
	return str_ends(key, "_ms") && (str_starts(key, "mean_") || str_starts(key, "median_") ||
	                                (*key.p == 'p' && is_digit(key.p[1])));
}

static void set_metrics(Input *input, const json_t *result)
{
	Buf field = {0};
	for (Member at = MEMBERS_OF(result); next_member(&at);) {
		Str key = str(at.key);
		take_end(&key, ":"); /* "request_goodput:" */
		bool is_rate = (str_ends(key, "_throughput") || str_ends(key, "_goodput")) &&
		               !str_starts(key, "peak_");
		if (json_is_null(at.value))
			continue;
		field.n = 0;
		if (is_rate || is_latency(key)) {
			buf_add(&field, key);
			set_number(input, buf_str(&field).p, number_of(input, at.value, at.key));
			set_direction(input, buf_str(&field).p, is_rate ? BETTER_HIGHER : BETTER_LOWER);
		} else if (str_take(&key, "std_")) {
			buf_printf(&field, "mean_%.*s", STR_ARG(key));
			set_spread(input, buf_str(&field).p, "sd", number_of(input, at.value, at.key), STR(""));
		}
	}
	buf_release(&field);
	/* All three divide a count that `case` and `settings` fix by the same duration. */
	if (record_number_or_nan(&input->result.record, "output_throughput") > 0) {
		mark_verbatim(input, "request_throughput");
		mark_verbatim(input, "total_token_throughput");
	}
}

/* 20250511-230243 */
static void take_date(Input *input, const char *date)
{
	char iso[sizeof "2000-01-01T00:00:00"] = "";
	struct tm parts = {0};
	if (!strptime(date, "%Y%m%d-%H%M%S", &parts) || !strftime(iso, sizeof iso, "%FT%T", &parts))
		*iso = '\0';
	state_date(input, str(iso));
}

/* To two digits, so that runs with other random prompts still agree. */
static double mean_length(double tokens, double requests)
{
	double mean = tokens / requests, step = pow(10, fmax(floor(log10(mean)) - 1, 0));
	return round(mean / step) * step;
}

/* What a sweep or --metadata adds about the server. Other numbers may be results. */
static bool is_server_setting(Str key, const json_t *value)
{
	if (json_is_string(value) || json_is_boolean(value))
		return !is_one_of(key, WORDS("date", "timestamp", "model_id"));
	return json_is_number(value) &&
	       (str_ends(key, "_size") || str_starts(key, "max_num_") ||
	        is_one_of(key, WORDS("burstiness", "max_model_len", "gpu_memory_utilization", "tp",
	                             "pp", "dp")));
}

/* Often only a file's path says which server it measured. vLLM puts the date in the name, and the
 * next run has another. */
static void state_undated_path(Input *input, const char *date)
{
	Str before = input->within, after = STR("");
	if (*date)
		split_at(input->within, date, &before, &after);
	Buf path = {0};
	buf_add(&path, before);
	buf_add(&path, after);
	state_path(input, buf_str(&path));
	buf_release(&path);
}

/* The lengths of prompts and answers show only in their sums. */
static void state_length(Input *input, const char *name, double tokens, double requests)
{
	Buf text = {0};
	double length = mean_length(tokens, requests);
	if (isfinite(length))
		number_format(&text, length);
	note_setting(input, name, buf_str(&text));
	buf_release(&text);
}

static void begin_run(Input *input, const json_t *result)
{
	Str model = str(optional_text(result, "model_id"));
	take_date(input, optional_text(result, "date"));
	begin_result(input, model.n ? STR("") : STR("vllm"));
	set_text(input, "model", model);
	for (Words key = settings; *key; key++)
		if (json_object_get(result, *key) && !json_is_null(json_object_get(result, *key)))
			add_case_json(input, str(*key), json_object_get(result, *key));
	double asked = number_at(input, result, "num_prompts"),
	       done = number_at(input, result, "completed"),
	       failed = number_at(input, result, "failed");
	/* A small data set may have fewer prompts than were asked for, which only "failed" can tell. */
	if (isnan(failed))
		failed = asked - done;
	for (Member at = MEMBERS_OF(result); next_member(&at);)
		if (is_server_setting(str(at.key), at.value) && !is_one_of(str(at.key), settings))
			note_option(input, at.key, setting_text(at.value));
	if (failed > 0 || done == 0) {
		Buf reason = {0};
		buf_printf(&reason, "only %.0f of %.0f requests completed", done, done + fmax(failed, 0));
		set_failed(input, buf_str(&reason));
		buf_release(&reason);
	} else {
		state_length(input, "input_len", number_at(input, result, "total_input_tokens"), done);
		state_length(input, "output_len", number_at(input, result, "total_output_tokens"), done);
		set_metrics(input, result);
	}
	state_undated_path(input, optional_text(result, "date"));
}

static bool recognise_json(Input *input)
{
	return any_object_has(input, "request_throughput") && any_object_has(input, "completed");
}

static void import_json(Input *input)
{
	for (size_t i = 0; i < json_array_size(json_objects(input)); i++) {
		const json_t *result = json_object_at(input, i);
		if (!json_object_get(result, "request_throughput"))
			refuse(input, "a result has no \"request_throughput\"");
		begin_run(input, result);
		if (count_occurrence(input, "%s\n%s\n%s\n%s", optional_text(result, "model_id"),
		                     buf_str(&input->case_text).p, buf_str(&input->settings).p,
		                     buf_str(&input->options).p) > 1)
			add_caution(input, "taken for a sample of an earlier result; if the server differed, "
			                   "say how with vLLM's --metadata");
		end_result(input);
	}
}

/* "Mean TTFT (ms): 12.5" is mean_ttft_ms; the keys of rates have no unit. */
static void take_figure(json_t *result, Str line)
{
	Str label, text;
	double value;
	if (!split_at(line, ":", &label, &text) || !parse_printed(text, DECIMAL_POINT, &value))
		return;
	Str unit = label;
	label = str_trim(str_cut(&unit, '('));
	if (str_starts(unit, "retokenized")) /* SGLang counts its answers a second time */
		return;
	Buf key = {0};
	for (size_t i = 0; i < COUNT(labels); i++)
		if (str_eq_nocase(label, str(labels[i].label)))
			buf_puts(&key, labels[i].key);
	if (!key.n) {
		for (size_t i = 0; i < label.n; i++)
			buf_char(&key, (char)(label.p[i] == ' ' ? '_' : to_lower(label.p[i])));
		buf_puts(&key, str_is(unit, "ms)") ? "_ms" : "");
	}
	json_object_set_new(result, buf_str(&key).p, json_real(value));
	buf_release(&key);
}

static bool recognise_text(Input *input)
{
	return text_has(input, "= " TITLE " =");
}

/* Only recent versions print the failed requests. With the sum in `case`, a run that lost some no
 * longer matches its baseline. */
static void write_summary(Input *input, json_t *result)
{
	double sent = json_number_value(json_object_get(result, "completed")) +
	              json_number_value(json_object_get(result, "failed"));
	json_object_set_new(result, "num_prompts", json_real(sent));
	begin_run(input, result);
	/* A summary says nothing of the server, so two are never taken for samples. */
	set_occurrence(input, occurrence_of_result(input));
	end_result(input);
	json_object_clear(result);
}

static void import_text(Input *input)
{
	json_t *result = json_object();
	bool in_summary = false;
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line);
		if (str_take(&line, "# "))
			line = str_trim(line);
		if (str_find(line, TITLE)) {
			if (in_summary)
				break;
			in_summary = true;
		} else if (in_summary && str_starts(line, "=====")) {
			write_summary(input, result);
			in_summary = false;
		} else if (in_summary || str_starts(line, "Traffic request rate") ||
		           str_starts(line, "Maximum request concurrency")) {
			take_figure(result, line);
		}
	}
	json_decref(result);
	if (in_summary)
		refuse(input, "a summary is cut off before its closing rule");
}

const Format vllm_format = {"vllm", recognise_json, import_json},
             vllm_text_format = {"vllm-text", recognise_text, import_text};
