/* The table that ends a JMH run, alone or in the run's log. */
#include "base/arithmetic.h"
#include "base/utf8.h"
#include "jmh.h"

typedef struct {
	Str name, parameters, mode, unit;
	double count, score, error;
	bool is_rough; /* the score is only an order of magnitude */
} JmhRow;

typedef struct {
	Input *input;
	Str header, running;
	const char *open_field; /* of the result that secondary rows may still add to */
	size_t tables;
} JmhLog;

/* sbt and Maven put a level before each line. */
static Str without_level(Str line)
{
	if (!str_take(&line, "[info] "))
		str_take(&line, "[INFO] ");
	return line;
}

static bool is_header(Str line)
{
	return str_is(next_word(&line), "Benchmark") && str_find(line, " Mode ") &&
	       str_is(last_word(&line), "Units");
}

static bool is_telling(Str line)
{
	line = without_level(line);
	return is_header(line) || str_starts(line, "# Benchmark mode: ");
}

static bool recognise(Input *input)
{
	return any_line_is(input, is_telling, WORDS(" Mode ", "# Benchmark mode: "));
}

static bool is_mode(Str word)
{
	return is_one_of(word, WORDS("thrpt", "avgt", "sample", "ss"));
}

/* Reads "[COUNT] SCORE [± ERROR]". The sign is whatever a terminal made of it, or absent. */
static bool parse_figures(Str figures, JmhRow *row)
{
	double numbers[3];
	size_t count = 0, before_sign = NOT_FOUND;
	row->count = row->score = row->error = NAN;
	for (Str word; (word = next_word(&figures)).n;) {
		double value = NAN;
		if (!parse_ungrouped(word, &value) && !str_is(word, "NaN"))
			before_sign = size_min(before_sign, count);
		else if (count == COUNT(numbers))
			return false;
		else
			numbers[count++] = value;
		row->is_rough |= str_is(word, "≈") || (str_starts(word, "10") && isnan(value));
	}
	/* In "≈ 0" the sign may be garbled. Unlike a "± 0", it has no more than a count before it. */
	bool zero_follows_sign = before_sign < count && numbers[count - 1] == 0;
	if (row->is_rough || (zero_follows_sign && before_sign <= 1 && before_sign + 1 == count)) {
		row->score = zero_follows_sign ? 0 : NAN;
		row->is_rough = true;
		return true;
	}
	if (count == COUNT(numbers) || before_sign < count)
		row->error = numbers[--count];
	if (!count)
		return false;
	row->score = numbers[--count];
	row->count = count ? numbers[0] : NAN;
	return true;
}

/* False if the line is no row. A row that cannot be read is fatal. */
static bool parse_row(const Input *input, Str line, JmhRow *row)
{
	Str rest = line;
	*row = (JmhRow){.name = next_word(&rest)};
	const char *end = str_end(rest);
	do
		row->mode = last_word(&rest);
	while (rest.n && !is_mode(row->mode));
	if (!is_mode(row->mode))
		return false;
	row->parameters = rest;
	Str figures = str_trim(str_between(str_end(row->mode), end));
	bool has_figures = figures.n && (!is_letter(*figures.p) || str_starts(figures, "NaN"));
	row->unit = last_word(&figures);
	if (has_figures && (!row->unit.n || is_digit(*row->unit.p) || !parse_figures(figures, row)))
		refuse(input, "expected a count, a score, an error and a unit in '%.*s'",
		       STR_ARG(str_excerpt(str_between(row->mode.p, end))));
	return has_figures;
}

static size_t word_count(Str text)
{
	size_t count = 0;
	while (next_word(&text).n)
		count++;
	return count;
}

/* Removes the next value. One that has spaces in it ends under the end of its heading. */
static Str take_value_to(Str line, Str *values, size_t column)
{
	Str value = next_word(values), rest = *values;
	for (Str word; (word = next_word(&rest)).n; *values = rest) {
		if (utf8_width(str_between(line.p, str_end(word))) > column)
			break;
		value = str_between(value.p, str_end(word));
	}
	return value;
}

static void add_parameters(const JmhLog *log, Str line, Str values)
{
	Str headings = log->header;
	next_word(&headings);
	headings = str_between(headings.p, str_find(log->header, " Mode ") + 1);
	bool are_words = word_count(values) == word_count(headings);
	for (Str heading; (heading = next_word(&headings)).n;) {
		size_t column = utf8_width(str_between(log->header.p, str_end(heading)));
		if (!str_take(&heading, "(") || !take_end(&heading, ")"))
			break;
		Str value = are_words ? next_word(&values) : take_value_to(line, &values, column);
		if (!str_is(value, "N/A"))
			add_case(log->input, heading, value);
	}
}

static void close_result(JmhLog *log)
{
	if (log->open_field)
		end_result(log->input);
	log->open_field = NULL;
}

static void take_row(JmhLog *log, Str line, const JmhRow *row)
{
	Str label;
	if (log->open_field && split_jmh_label(row->name, &label)) {
		set_jmh_secondary(log->input, log->open_field, label, row->score, row->unit);
		return;
	}
	close_result(log);
	begin_result(log->input, row->name);
	log->open_field = set_jmh_score(log->input, row->mode, row->score, row->unit);
	set_spread(log->input, log->open_field, "error", row->error, row->unit);
	if (!isnan(row->count))
		set_number(log->input, "n", row->count);
	add_parameters(log, line, row->parameters);
	/* JMH has a row for each benchmark, so within a table a repeat is no sample. */
	Buf key = {0};
	buf_printf(&key, "%zu %.*s %.*s", log->tables, STR_ARG(row->name), STR_ARG(row->mode));
	for (Str rest = row->parameters, word; (word = next_word(&rest)).n;)
		buf_printf(&key, " %.*s", STR_ARG(word));
	set_occurrence(log->input, count_occurrence(log->input, "%s", buf_str(&key).p));
	buf_release(&key);
	if (row->is_rough)
		set_failed(log->input, STR("the score is only an order of magnitude; use a smaller unit of "
		                           "time, or save JSON"));
}

static void take_line(JmhLog *log, Str line)
{
	JmhRow row;
	if (is_header(line)) {
		log->header = line;
		log->tables++;
		log->running.n = 0;
	} else if (str_take(&line, "# Benchmark: ")) {
		log->running = line;
		log->header.n = 0;
	} else if (log->running.n &&
	           (str_starts(line, "<forked VM failed") || str_find(line, "<failure"))) {
		close_result(log);
		write_failure(log->input, log->running, STR("the benchmark threw, or its VM died"));
	} else if (log->header.n && parse_row(log->input, line, &row)) {
		take_row(log, line, &row);
	}
}

/* "ms/op" cut to "m" would be minutes. */
static void refuse_cut_unit(const Input *input, Str line)
{
	JmhRow row;
	Str label;
	if (parse_row(input, without_level(line), &row) && !split_jmh_label(row.name, &label) &&
	    (str_is(row.unit, "m") || str_ends(row.unit, "/m")))
		refuse(input, "the file ends in '%.*s'; is it cut off?", STR_ARG(row.unit));
}

static void import(Input *input)
{
	JmhLog log = {.input = input};
	for (Lines at = lines_of(input); next_line(&at);) {
		take_line(&log, without_level(at.line));
		if (is_open_end(&at) && log.header.n)
			refuse_cut_unit(input, at.line);
	}
	close_result(&log);
	if (log.running.n)
		write_failure(input, str(WHOLE_RUN), STR("the log ends before its table"));
}

const Format jmh_text_format = {"jmh-text", recognise, import};
