#include "cargo_bench.h"

static bool is_cargo_failure(Str line)
{
	return str_starts(line, "error: bench failed") ||
	       str_starts(line, "error: could not compile") || str_starts(line, "error: test failed") ||
	       str_starts(line, "error: process didn't exit") ||
	       (str_starts(line, "error: ") && str_ends(line, " failed:"));
}

static bool recognise(Input *input)
{
	return any_line_is(input, is_libtest_result, WORDS(" ... ")) ||
	       any_line_is(input, is_criterion_result, WORDS("time: ", ": Warming up for ")) ||
	       any_line_is(input, is_iai_result, WORDS("  Instructions", "|")) ||
	       any_line_is(input, is_cargo_failure, WORDS("error: "));
}

/* "Running benches/a.rs (target/release/deps/a-0123abcd)" gives "a". The hash follows the build. */
static bool take_target(CargoLog *log, Str line)
{
	if (!str_take(&line, "Running ") || !(str_find(line, "/") || str_find(line, "\\")))
		return false;
	Str path = last_word(&line);
	for (const char *separator = "/\\"; *separator; separator++)
		if (str_last(path, *separator))
			path = str_between(str_last(path, *separator) + 1, str_end(path));
	if (!str_last(path, '-'))
		return false;
	log->target = str_between(path.p, str_last(path, '-'));
	log->failed = false;
	return true;
}

static void take_verdict(CargoLog *log, Str line)
{
	/* gungraun also ends in an error when a limit of its own is passed, and every result is there.
	 */
	if (str_find(line, " result: Regressed."))
		log->failed = true;
	bool panicked = str_starts(line, "thread 'main'") &&
	                (str_find(line, " panicked at") || str_ends(line, "its stack"));
	if (!log->failed && (panicked || is_cargo_failure(line) || is_crash_line(line)))
		write_cargo_failure(log, log->running, line);
}

static void take_line(CargoLog *log)
{
	Str line = str_trim(log->at.line);
	if (take_libtest_line(log) || take_criterion_line(log) || take_iai_line(log) ||
	    take_target(log, line))
		return;
	take_verdict(log, line);
}

void report_cargo_failure(Input *input)
{
	CargoLog log = {.input = input, .at = lines_of(input)};
	while (next_line(&log.at))
		if (!str_starts(log.at.line, "{") && !str_starts(log.at.line, " "))
			take_verdict(&log, log.at.line);
}

static void import(Input *input)
{
	CargoLog log = {.input = input, .at = lines_of(input)};
	while (next_line(&log.at)) {
		take_line(&log);
		if (log.at.line.n)
			log.previous = str_trim(log.at.line);
	}
	if (log.running.n || log.tests_due)
		write_cargo_failure(&log, log.running, STR("the log ends before the run does"));
}

const Format cargo_bench_format = {"cargo-bench", recognise, import};
