/* Rust's own harness, and those that print like it: test NAME ... bench: 1,234 ns/iter (+/- 56) */
#include "cargo_bench.h"

/* The line is taken with a space or nothing after the dots. */
static bool split_test(Str line, Str *name, Str *outcome)
{
	line = str_trim(line);
	if (!str_take(&line, "test "))
		return false;
	return split_at(line, " ... ", name, outcome) ||
	       (str_ends(line, " ...") && split_at(line, " ...", name, outcome));
}

bool is_libtest_result(Str line)
{
	Str name, outcome;
	return split_test(line, &name, &outcome) &&
	       (str_starts(outcome, "bench:") || str_starts(outcome, "FAILED"));
}

static void write_result(CargoLog *log, Str name, Str figures)
{
	Input *input = log->input;
	double value = printed_number(input, next_word(&figures), DECIMAL_POINT);
	Str unit = next_word(&figures), spread, rate;
	figures = str_trim(figures);
	if (!str_take(&figures, "(+/-") || !split_at(figures, ")", &spread, &rate))
		refuse(input, "expected a unit and (+/- N) after the value; is the file cut off?");
	begin_cargo_result(log, name);
	const char *field = set_quantity(input, STR(""), value, unit);
	set_spread(input, field, "error", printed_number(input, spread, DECIMAL_POINT),
	           is_unit_for(field, unit) ? unit : STR(""));
	if (str_take(&rate, "=")) {
		double amount = printed_number(input, next_word(&rate), DECIMAL_POINT);
		mark_verbatim(input, set_quantity(input, STR(""), amount, next_word(&rate)));
	}
	end_result(input);
}

/* What a benchmark prints may come between its name and its outcome. */
static bool take_outcome(CargoLog *log, Str name, Str outcome)
{
	Str before, figures;
	size_t due = log->tests_due;
	if (split_at(outcome, "bench: ", &before, &figures) && figures.n && is_digit(*figures.p))
		write_result(log, name, figures);
	else if (str_starts(outcome, "FAILED"))
		write_cargo_failure(log, name, STR(""));
	else if (!str_starts(outcome, "ignored") && !str_is(outcome, "ok") &&
	         !str_starts(outcome, "ok <"))
		return false;
	log->running.n = 0;
	log->tests_due = due ? due - 1 : 0;
	return true;
}

bool take_libtest_line(CargoLog *log)
{
	Str line = str_trim(log->at.line), name, outcome;
	double count;
	if (split_test(line, &name, &outcome)) {
		if (!take_outcome(log, name, outcome))
			log->running = name;
	} else if (str_starts(line, "test result: ")) {
		log->tests_due = 0;
		if (str_starts(line, "test result: FAILED") && !log->failed)
			write_cargo_failure(log, log->running, line);
		log->running.n = 0;
	} else if (str_take(&line, "running ") && number_parse(next_word(&line), &count) &&
	           str_starts(line, " test")) {
		if (log->tests_due)
			write_cargo_failure(log, log->running, STR("the run ends before its last test"));
		log->tests_due = (size_t)fmin(fmax(count, 0), UINT32_MAX);
	} else if (!log->running.n && str_find(line, "/iter (+/- ") && str_find(line, "bench:")) {
		refuse(log->input, "this result does not start with 'test NAME ...': '%.*s'",
		       STR_ARG(str_excerpt(line)));
	} else {
		return log->running.n && take_outcome(log, log->running, str_trim(log->at.line));
	}
	return true;
}
