/* What benchmark.js prints: NAME x 13,592 ops/sec ±0.39% (95 runs sampled) */
#include "../format.h"

typedef struct {
	Str name, rate, margin;
	double runs;
} JsLine;

static bool parse_line(Str line, JsLine *result)
{
	Str before, after;
	if (!split_at(line, " ops/sec ", &before, &after) || !str_find(after, " sampled)"))
		return false;
	result->rate = last_word(&before);
	if (!str_is(last_word(&before), "x"))
		return false;
	result->name = str_trim(before);
	/* The sign before the margin is whatever a terminal made of it. */
	while (after.n && !is_digit(*after.p))
		after = str_skip(after, 1);
	result->margin = str_cut(&after, '%');
	after = str_trim(after);
	return str_take(&after, "(") && number_parse(next_word(&after), &result->runs);
}

static bool is_result(Str line)
{
	JsLine result;
	return parse_line(line, &result);
}

static bool recognise(Input *input)
{
	return any_line_is(input, is_result, WORDS(" ops/sec "));
}

static Str without_bullet(Str name)
{
	Str rest = name;
	return is_one_of(next_word(&rest), WORDS("-", "*", "•", ">", ">>", "#", "//", "✓", "✔")) &&
	               rest.n
	           ? str_trim(rest)
	           : name;
}

static void write_result(Input *input, const JsLine *result, Str heading)
{
	double rate = printed_number(input, result->rate, DECIMAL_POINT);
	begin_result(input, without_bullet(result->name));
	set_number(input, "ops_per_sec", rate);
	set_computed_error(input, "ops_per_sec", rate * ungrouped_number(input, result->margin) / 100);
	set_number(input, "n", result->runs);
	set_text(input, "group", heading);
	set_occurrence(input, count_occurrence(input, "%.*s\n%.*s\n%.*s", STR_ARG(input->part),
	                                       STR_ARG(heading), STR_ARG(result->name)));
	end_result(input);
}

static bool starts_with_error(Str text)
{
	return str_ends(next_word(&text), "Error:");
}

/* A rule of dashes or the like is none. */
static bool is_heading(Str line)
{
	for (size_t i = 0; i < line.n; i++)
		if (is_alnum(line.p[i]))
			return !str_find_nocase(line, "fastest") && !str_find_nocase(line, "slowest");
	return false;
}

/* A benchmark that threw is its name and a colon, perhaps with the error after it. */
static bool is_failure(Str raw, Str line, Str *name)
{
	Str error;
	if (str_ends(raw, ":") && raw.p[raw.n] == ' ') {
		*name = (Str){line.p, line.n - 1};
		return name->n > 0;
	}
	return split_at(line, ": ", name, &error) && name->n && starts_with_error(error);
}

static void import(Input *input)
{
	Str heading = STR("");
	bool in_group = false;
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line), name;
		JsLine result;
		if (parse_line(line, &result)) {
			write_result(input, &result, heading);
			in_group = true;
		} else if (str_find(line, " x ") && str_find(line, " ops/")) {
			refuse(input, "expected NAME x RATE ops/sec ±MARGIN%% (N runs sampled), got '%.*s'",
			       STR_ARG(str_excerpt(line)));
		} else if (is_crash_line(line) || starts_with_error(line)) {
			write_failure(input, str(WHOLE_RUN), line);
		} else if (in_group && is_failure(at.line, line, &name)) {
			write_failure(input, without_bullet(name), line);
		} else {
			in_group = false;
			if (is_heading(line))
				heading = line;
		}
	}
}

const Format benchmarkjs_format = {"benchmarkjs", recognise, import};
