/* sysbench's report, from 0.4 on. */
#include "report.h"

#define START "Number of threads:"

/* The report does not name its test. */
static const struct {
	const char *mark, *test;
} tests[] = {{"Prime numbers limit", "cpu"},     {"Doing CPU", "cpu"},
             {"Running memory speed", "memory"}, {"Doing memory", "memory"},
             {"Extra file open", "fileio"},      {"SQL statistics", "oltp"},
             {"OLTP test statistics", "oltp"}};

/* Lines that say what was run, which go into `case`. */
static const struct {
	const char *start, *name;
} parameters[] = {{"Prime numbers limit:", "primes"}, {"block size:", "block"},
                  {"Block size ", "block"},           {"Memory block size:", "block"},
                  {"operation:", "operation"},        {"Memory operations type:", "operation"}};

typedef struct {
	bool open;
	const char *test;
	Str failure;
	double us, events, rate, errors, total_us, mean_us, max_us, percentile, percentile_us;
} SysbenchRun;

static bool recognise(Input *input)
{
	return text_has(input, START) &&
	       (text_has(input, "sysbench ") || text_has(input, "Threads fairness:"));
}

static void set_figures(Input *input, const SysbenchRun *run)
{
	/* Latencies are printed in steps of 10 us, so a short one is taken from the sum, or not judged.
	 */
	const double least_precise_us = 500, us_per_second = 1e6;
	double mean_us =
	    run->total_us > 0 && run->events > 0 ? run->total_us / run->events : run->mean_us;
	set_number(input, "events_per_sec",
	           isnan(run->rate) ? run->events / run->us * us_per_second : run->rate);
	set_number(input, "latency_us", mean_us);
	set_spread(input, "latency_us", "max", run->max_us, STR(""));
	if (!isnan(run->percentile_us)) {
		const char *field = keepf("latency_p%.0f_us", run->percentile);
		set_number(input, field, run->percentile_us);
		if (run->percentile_us < least_precise_us)
			mark_verbatim(input, field);
	}
	if (!isnan(run->errors))
		set_errors(input, run->errors, run->events + run->errors);
}

static void end_run(Input *input, SysbenchRun *run)
{
	if (!run->open)
		return;
	set_text(input, "name", str(run->test));
	/* Two that nothing names may be two tests. */
	if (strcmp(run->test, "sysbench") == 0)
		set_occurrence(input, occurrence_of_result(input));
	if (run->failure.n || isnan(run->mean_us))
		set_failed(input,
		           run->failure.n ? run->failure : STR("the report ends before its latencies"));
	else
		set_figures(input, run);
	end_result(input);
	run->open = false;
}

static void take_setting(Input *input, SysbenchRun *run, Str line)
{
	for (size_t i = 0; i < COUNT(tests); i++)
		if (str_starts(line, tests[i].mark))
			run->test = tests[i].test;
	for (size_t i = 0; i < COUNT(parameters); i++)
		if (str_take(&line, parameters[i].start))
			add_case(input, str(parameters[i].name), str_trim(line));
	if (strcmp(run->test, "fileio") == 0 && str_take(&line, "Doing ") && take_end(&line, " test"))
		add_case(input, STR("operation"), line);
}

static void take_figure(const Input *input, SysbenchRun *run, Str line)
{
	Str label, rest;
	if (str_find(line, " Requests/sec executed"))
		run->rate = printed_number(input, next_word(&line), DECIMAL_POINT);
	if (str_starts(line, "[") || !split_at(line, ":", &label, &rest))
		return;
	Str value = next_word(&rest);
	if (is_one_of(label, WORDS("FATAL", "PANIC")))
		run->failure = line;
	else if (is_one_of(label, WORDS("total time", "time elapsed")))
		run->us = time_in_report(input, value, "s");
	else if (str_is(label, "total number of events"))
		run->events = printed_number(input, value, DECIMAL_POINT);
	else if (is_one_of(label, WORDS("ignored errors", "deadlocks")))
		run->errors = printed_number(input, value, DECIMAL_POINT);
	else if (is_one_of(label, WORDS("sum", "total time taken by event execution")))
		run->total_us = time_in_report(input, value, str_is(label, "sum") ? "ms" : "s");
	else if (str_is(label, "avg"))
		run->mean_us = time_in_report(input, value, "ms");
	else if (str_is(label, "max"))
		run->max_us = time_in_report(input, value, "ms");
	if (!take_end(&label, " percentile"))
		return;
	take_end(&label, "th");
	run->percentile = printed_number(input, last_word(&label), DECIMAL_POINT);
	run->percentile_us = time_in_report(input, value, "ms");
}

static void import(Input *input)
{
	SysbenchRun run = {0};
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line);
		if (str_take(&line, START)) {
			end_run(input, &run);
			begin_result(input, STR("sysbench"));
			add_case(input, STR("threads"), str_trim(line));
			run = (SysbenchRun){true, "sysbench", STR(""), NAN, NAN, NAN,
			                    NAN,  NAN,        NAN,     NAN, NAN, NAN};
		} else if (str_starts(line, "Threads fairness:")) {
			end_run(input, &run);
		} else if (run.open && !is_open_end(&at)) {
			take_setting(input, &run, line);
			take_figure(input, &run, line);
		}
	}
	end_run(input, &run);
}

const Format sysbench_format = {"sysbench", recognise, import};
