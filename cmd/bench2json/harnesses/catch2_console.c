/*
 * Catch2's console reporter. A test case and its sections stand between two rules. A benchmark's
 * name wraps over lines, of which the last has the counts and an estimate for the whole run. The
 * mean opens the next line, and the deviation the one after. Without analysis, the mean takes the
 * estimate's place.
 */
#include "../format.h"

typedef struct {
	Input *input;
	Lines at;
	Buf test, sections, name;
	bool in_table, has_analysis, test_failed;
} CatchLog;

static bool is_header(Str line)
{
	return str_starts(str_trim(line), "benchmark name ") && str_find(line, " samples ") &&
	       str_find(line, " iterations ");
}

static bool recognise(Input *input)
{
	return any_line_is(input, is_header, WORDS("benchmark name "));
}

static bool is_rule(Str line, char mark)
{
	enum { SHORTEST_RULE = 40 };
	return line.n >= SHORTEST_RULE && str_count(line, mark) == line.n;
}

static void begin_in_test(CatchLog *log)
{
	begin_result(log->input, log->name.n ? buf_str(&log->name) : str(WHOLE_RUN));
	set_text(log->input, "test", buf_str(&log->test));
	set_text(log->input, "section", buf_str(&log->sections));
	log->name.n = 0;
}

static void fail(CatchLog *log, Str reason)
{
	begin_in_test(log);
	set_failed(log->input, reason);
	end_result(log->input);
	log->test_failed = true;
}

/* Sections are indented by two. Any other line goes on with the one before. */
static void read_title(CatchLog *log)
{
	log->test.n = log->sections.n = log->name.n = 0;
	log->in_table = log->test_failed = false;
	while (next_line(&log->at) && !is_rule(log->at.line, '-')) {
		Str line = log->at.line;
		bool is_section = log->test.n && str_take(&line, "  ") && !str_starts(line, " ");
		Buf *part = is_section || log->sections.n ? &log->sections : &log->test;
		buf_separate(part, is_section ? " / " : " ");
		buf_add(part, str_trim(line));
	}
}

static void read_header(CatchLog *log)
{
	Str line = log->at.line;
	log->in_table = true;
	log->has_analysis = !str_ends(line, " mean");
	while (next_line(&log->at) && !is_rule(log->at.line, '-'))
		continue;
}

/* What the benchmark prints can follow its name on the line. */
static void add_to_name(CatchLog *log, Str text)
{
	Str printed;
	split_at(text, "   ", &text, &printed);
	text = str_trim(text);
	if (!text.n)
		return;
	buf_separate(&log->name, " ");
	buf_add(&log->name, text);
}

/* Removes the time that ends `line`. */
static bool take_last_time(const CatchLog *log, Str *line, double *time_us)
{
	Str unit = last_word(line);
	if (!is_unit_for("time_us", unit) || !parse_ungrouped(last_word(line), time_us))
		return false;
	*time_us = in_unit_of(log->input, "time_us", *time_us, unit);
	return true;
}

/* The first of the three times on the next line that has them; NAN if the table ends before. */
static double read_statistic(CatchLog *log)
{
	for (Lines at = log->at; next_line(&at) && !is_rule(at.line, '-') && !is_rule(at.line, '=') &&
	                         !str_ends(at.line, " FAILED:");) {
		Str rest = at.line;
		double high, low, value;
		if (take_last_time(log, &rest, &high) && take_last_time(log, &rest, &low) &&
		    take_last_time(log, &rest, &value)) {
			add_to_name(log, rest); /* early versions wrap a name onto these lines */
			log->at = at;
			return value;
		}
		if (str_find(at.line, "Benchmark failed ("))
			break;
	}
	return NAN;
}

static void take_row(CatchLog *log)
{
	Str line = log->at.line, rest = line, name, reason;
	double time_us, iterations, samples;
	bool has_counts = take_last_time(log, &rest, &time_us) &&
	                  parse_printed(last_word(&rest), DECIMAL_POINT, &iterations) &&
	                  parse_printed(last_word(&rest), DECIMAL_POINT, &samples);
	if (split_at(line, "Benchmark failed (", &name, &reason)) {
		add_to_name(log, name);
		fail(log, str_between(str_find(line, "Benchmark failed ("), str_end(line)));
		return;
	}
	if (!has_counts) {
		add_to_name(log, line);
		if (!line.n && !str_ends(peek_line(&log->at), " FAILED:"))
			log->name.n = 0;
		return;
	}
	add_to_name(log, rest);
	if (log->has_analysis && isnan(time_us = read_statistic(log))) {
		/* Nothing more of this table can be trusted to belong to the right name. */
		log->in_table = false;
		fail(log, STR("it has no mean"));
		return;
	}
	double deviation = log->has_analysis ? read_statistic(log) : NAN;
	begin_in_test(log);
	set_number(log->input, "n", samples);
	set_number(log->input, "time_us", time_us);
	set_spread(log->input, "time_us", "sd", deviation, STR(""));
	set_occurrence(log->input, occurrence_of_result(log->input));
	end_result(log->input);
}

static bool ends_table(Str line)
{
	return is_rule(line, '=') || str_ends(line, " PASSED:") || str_ends(line, " warning:") ||
	       str_ends(line, " SKIPPED:");
}

static void import(Input *input)
{
	CatchLog log = {.input = input, .at = lines_of(input)};
	while (next_line(&log.at)) {
		Str line = log.at.line;
		if (is_rule(line, '-')) {
			read_title(&log);
		} else if (is_header(line)) {
			read_header(&log);
		} else if (ends_table(line)) {
			log.name.n = 0;
			log.in_table = false;
		} else if (str_ends(line, " FAILED:") || is_crash_line(line)) {
			if (log.name.n || !log.test_failed)
				fail(&log, line);
			log.in_table = false;
		} else if (log.in_table) {
			take_row(&log);
		}
	}
	if (log.name.n)
		fail(&log, STR("the file ends before its result"));
	buf_release(&log.test);
	buf_release(&log.sections);
	buf_release(&log.name);
}

const Format catch2_console_format = {"catch2-console", recognise, import};
