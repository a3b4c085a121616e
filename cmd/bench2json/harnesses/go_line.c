/* Tells the lines of `go test -bench` apart. */
#include "go.h"

static bool is_benchmark_name(Str word)
{
	return str_take(&word, "Benchmark") && !(word.n && *word.p >= 'a' && *word.p <= 'z');
}

bool is_go_result(Str line)
{
	return is_benchmark_name(next_word(&line)) && number_is_integer(next_word(&line)) && line.n;
}

bool is_marked_benchmark(Str line, const char *mark, Str *name)
{
	Str before, after;
	return split_at(line, mark, &before, &after) && is_benchmark_name(*name = next_word(&after));
}

bool is_go_package_failure(Str line)
{
	Str word = next_word(&line), package = next_word(&line), end = last_word(&line);
	return str_is(word, "FAIL") && package.n &&
	       (str_is(end, "failed]") || (str_ends(end, "s") && is_digit(*end.p)));
}

Str take_open_name(Str *line)
{
	Str rest = *line, head = str_cut(&rest, '\t');
	bool has_tab = head.n < line->n;
	Str name = last_word(&head);
	const char *start = has_tab ? str_find(name, "Benchmark") : name.p;
	if (!start || (!has_tab && head.n) ||
	    !is_benchmark_name(name = str_between(start, str_end(name))) || str_is(name, "Benchmark"))
		return STR("");
	*line = rest;
	return name;
}

Str closing_numbers(Str line)
{
	bool has_go_unit = false;
	double value;
	for (Str rest = line, word; (word = last_word(&rest)).n;) {
		/* Text that lacks a line end runs into a count that fills its column. */
		const char *count = str_end(word);
		while (count > word.p && is_digit(count[-1]))
			count--;
		if (has_go_unit && count < str_end(word) &&
		    str_starts(str_between(str_end(word), str_end(line)), "\t"))
			return str_between(count, str_end(line));
		if (number_is_integer(word))
			return has_go_unit ? str_between(word.p, str_end(line)) : STR("");
		if (!number_parse(last_word(&rest), &value))
			break;
		has_go_unit |= str_ends(word, "/op");
	}
	return STR("");
}

bool go_result_has_value(Str result)
{
	double value;
	next_word(&result);
	next_word(&result);
	return number_parse(next_word(&result), &value);
}

static bool is_split_result(Lines at)
{
	return str_starts(at.line, "Benchmark") && str_find(at.line, " \t") &&
	       closing_numbers(peek_line(&at)).n;
}

bool is_go_text(Input *input)
{
	Str name;
	if (!text_has(input, "Benchmark") && !text_has(input, "FAIL\t") && !text_has(input, "goos: "))
		return false;
	/* benchstat's tables start with the same settings. */
	bool may_lack_results = !text_has(input, "vs base") && !text_has(input, "sec/op");
	for (Lines at = lines_of(input); next_line(&at);)
		if ((is_go_result(at.line) && go_result_has_value(at.line)) || is_split_result(at) ||
		    is_marked_benchmark(at.line, "--- FAIL: ", &name) ||
		    (str_starts(at.line, "FAIL\t") && is_go_package_failure(at.line)) ||
		    (may_lack_results && str_starts(at.line, "goos: ")))
			return true;
	return false;
}
