/* MLPerf LoadGen's mlperf_log_summary.txt. */
#include "support.h"

#define TITLE "MLPerf Results Summary"

static const struct {
	const char *field;
	Words labels;
} rates[] = {
    {"samples_per_query", WORDS("Samples per query")}, /* MultiStream's score before version 2 */
    {"samples_per_sec", WORDS("Samples per second", "Completed samples per second")},
    {"tokens_per_sec",
     WORDS("Tokens per second", "Completed tokens per second", "Tokens per second (inferred)",
           "Completed tokens per second (inferred)", "TPS w/ loadgen overhead")},
    {"scheduled_samples_per_sec", WORDS("Scheduled samples per second")},
    {"queries_per_sec", WORDS("QPS w/ loadgen overhead")},
};

typedef struct {
	bool open, has_verdict, in_settings;
	Str scenario, mode, failure;
	const char *estimated; /* which latency the early stopping lines are about */
	json_t *metrics;
} Summary;

static bool recognise(Input *input)
{
	return text_has(input, TITLE);
}

/* A headline is printed again among the further statistics. */
static void put_once(const Input *input, Summary *summary, const char *field, Str value)
{
	if (!json_object_get(summary->metrics, field))
		json_object_set_new(summary->metrics, field,
		                    json_real(printed_number(input, value, DECIMAL_POINT)));
}

static const char *latency_kind(Str label)
{
	if (str_find_nocase(label, "first token") || str_find(label, "TTFT"))
		return "ttft";
	return str_find_nocase(label, "output token") || str_find(label, "TPOT") ? "tpot" : "latency";
}

/* "90th" and "90.00" are p90, and "99.90" is p99_9. */
static void add_percentile(const Input *input, Buf *field, Str word)
{
	take_end(&word, "th");
	buf_char(field, 'p');
	size_t start = field->n;
	number_format(field, printed_number(input, word, DECIMAL_POINT));
	char *point = memchr(field->p + start, '.', field->n - start);
	if (point)
		*point = '_';
}

static void take_latency(const Input *input, Summary *summary, Str label, Str value)
{
	const char *kind = latency_kind(label);
	Buf field = {0};
	if (str_take(&label, "* Early stopping ")) {
		buf_puts(&field, "estimated_");
		kind = summary->estimated;
	}
	Str word = next_word(&label);
	if (is_digit(*word.p)) {
		add_percentile(input, &field, word);
		buf_printf(&field, "_%s_ns", kind);
	} else if (is_one_of(word, WORDS("Mean", "Min", "Max"))) {
		buf_printf(&field, "mean_%s_ns", kind);
		if (!str_eq_nocase(word, STR("Mean"))) {
			buf_char(&field, '_');
			buf_add_lower(&field, word);
		}
	}
	if (field.n)
		put_once(input, summary, buf_str(&field).p, value);
	buf_release(&field);
}

static void take_line(const Input *input, Summary *summary, Str line)
{
	Str label, value;
	summary->in_settings |= str_is(line, "Test Parameters Used");
	if (!summary->failure.n && str_find(line, " ERROR") && str_find(line, "encountered"))
		summary->failure = line;
	if (summary->in_settings || !split_at(line, ":", &label, &value))
		return;
	if (str_is(label, "Scenario")) {
		summary->scenario = value;
	} else if (str_is(label, "Mode")) {
		summary->mode = value;
	} else if (str_is(label, "Result is")) {
		summary->has_verdict = true;
		if (!str_is(value, "VALID"))
			summary->failure = line;
	} else if (str_ends(label, "satisfied") && str_is(value, "NO")) {
		summary->failure = line;
	} else if (str_ends(label, "Early Stopping Result")) {
		summary->estimated = latency_kind(label);
	} else if (str_ends(label, "(ns)") || str_ends(label, "percentile estimate")) {
		/* Offline has one query of all samples, so its latencies only follow their number. */
		if (!str_is(summary->scenario, "Offline"))
			take_latency(input, summary, label, value);
	}
	for (size_t i = 0; i < COUNT(rates); i++)
		if (is_one_of(label, rates[i].labels))
			put_once(input, summary, rates[i].field, value);
}

/* In a tree of results only the folders name the system and the model; run_1, run_2 are samples. */
static Str workload_path(Str path)
{
	const char *end = str_find(path, "/run_");
	if (!end && str_ends(path, "mlperf_log_summary.txt"))
		end = str_last(path, '/') ? str_last(path, '/') : path.p;
	if (str_starts(path, "run_"))
		end = path.p;
	return end ? str_between(path.p, end) : path;
}

static void end_summary(Input *input, Summary *summary)
{
	if (!summary->open)
		return;
	if (!summary->failure.n && !(summary->has_verdict && summary->in_settings))
		summary->failure = STR("the summary is cut off");
	begin_result(input, summary->scenario.n ? summary->scenario : STR("mlperf"));
	set_text(input, "mode", summary->mode);
	state_path(input, workload_path(input->within));
	if (summary->failure.n)
		set_failed(input, summary->failure);
	else
		set_text(input, "status", STR("ok"));
	for (Member at = MEMBERS_OF(summary->metrics); next_member(&at);) {
		set_json(input, at.key, at.value);
		if (str_ends(str(at.key), "_ns"))
			set_direction(input, at.key, BETTER_LOWER);
		else if (str_starts(str(at.key), "samples_per_"))
			set_direction(input, at.key, BETTER_HIGHER);
	}
	mark_verbatim(input, "scheduled_samples_per_sec"); /* what was asked for */
	end_result(input);
	json_decref(summary->metrics);
}

static void import(Input *input)
{
	Summary summary = {0};
	for (Lines at = lines_of(input); next_line(&at);) {
		if (str_find(at.line, TITLE)) {
			end_summary(input, &summary);
			summary = (Summary){.open = true, .estimated = "latency", .metrics = json_object()};
		} else if (summary.open) {
			take_line(input, &summary, str_trim(at.line));
		}
	}
	end_summary(input, &summary);
}

const Format mlperf_format = {"mlperf", recognise, import};
