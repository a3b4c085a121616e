/* gungraun --output-format=json, and its summary.json: an object for each benchmark. */
#include "cargo_bench.h"

/* The labels of the text, where they are not the key with spaces between its words. */
static const struct {
	const char *key, *label;
} labels[] = {{"Ir", "Instructions"},
              {"L1hits", "L1 Hits"},
              {"LLhits", "LL Hits"},
              {"TotalRW", "Total read+write"},
              {"AtTGmaxBytes", "At t-gmax bytes"},
              {"AtTGmaxBlocks", "At t-gmax blocks"},
              {"AtTEndBytes", "At t-end bytes"},
              {"AtTEndBlocks", "At t-end blocks"}};

static bool recognise(Input *input)
{
	return any_object_has(input, "module_path") && any_object_has(input, "benchmark_exe");
}

static void add_label(Buf *label, const char *key)
{
	for (size_t i = 0; i < COUNT(labels); i++) {
		if (strcmp(key, labels[i].key) == 0) {
			buf_puts(label, labels[i].label);
			return;
		}
	}
	for (const char *at = key; *at; at++) {
		if (at > key && is_capital(*at) && !is_capital(at[-1]))
			buf_char(label, ' ');
		buf_char(label, *at);
	}
}

/* Before schema 7, Left is this run, and Right the one before. */
static double new_count(const Input *input, const json_t *metric, const char *key)
{
	if (json_object_get(metric, "values"))
		return number_at(input, json_object_get(metric, "values"), "new");
	const json_t *sides = json_object_get(metric, "metrics"),
	             *count = json_object_get(sides, "Left");
	if (!count)
		count = first_in(sides, "Both");
	Member typed = MEMBERS_OF(count); /* {"Int": 1} or {"Float": 1.5} */
	return number_of(input, next_member(&typed) ? typed.value : count, key);
}

static void set_counts(Input *input, const json_t *profile, const json_t *metrics)
{
	for (Member metric = MEMBERS_OF(metrics); next_member(&metric);) {
		Buf label = {0};
		add_label(&label, metric.key);
		set_valgrind_count(input, str(optional_text(profile, "tool")), buf_str(&label),
		                   new_count(input, metric.value, metric.key));
		buf_release(&label);
	}
}

static void set_profile(Input *input, const json_t *profile)
{
	const char *holder = json_object_get(profile, "data") ? "data" : "summaries";
	const json_t *total = required_object(input, required_object(input, profile, holder), "total");
	set_counts(input, profile, json_object_get(total, "metrics"));
	for (Member kind = MEMBERS_OF(json_object_get(total, "summary")); next_member(&kind);)
		set_counts(input, profile, kind.value);
}

static void import(Input *input)
{
	const json_t *benchmark;
	for (size_t i = 0; (benchmark = json_object_at(input, i)); i++) {
		if (!json_object_get(benchmark, "module_path"))
			continue;
		const json_t *profiles = required_array(input, benchmark, "profiles");
		Buf name = {0};
		buf_printf(&name, "%s %s", required_text(input, benchmark, "module_path"),
		           optional_text(benchmark, "id"));
		begin_result(input, str_trim(buf_str(&name)));
		for (size_t j = 0; j < json_array_size(profiles); j++)
			set_profile(input, json_array_get(profiles, j));
		end_result(input);
		buf_release(&name);
	}
	report_cargo_failure(input);
}

const Format gungraun_json_format = {"gungraun-json", recognise, import};
