/* Text that a program printed: its lines, words and numbers. */
#include "base/ansi.h"
#include "base/utf8.h"
#include "format.h"

/* The length of the time stamp with which a CI service starts each line of a log, or 0. GitHub
 * Actions writes "2026-03-01T10:00:00.0000000Z ", and Jenkins "[2026-03-01T10:00:00.000Z] ". */
static size_t stamp_length(Str line)
{
	Str rest = line;
	bool bracketed = str_take(&rest, "[");
	for (const char *form = "0000-00-00T00:00:00."; *form; form++, rest = str_skip(rest, 1))
		if (!rest.n || (*form == '0' ? !is_digit(*rest.p) : *rest.p != *form))
			return 0;
	while (rest.n && is_digit(*rest.p))
		rest = str_skip(rest, 1);
	if (!str_take(&rest, bracketed ? "Z]" : "Z") || (rest.n && !str_take(&rest, " ")))
		return 0;
	return line.n - rest.n;
}

/* memchr() is many times faster than a search for two bytes. */
static bool has_no_break_space(Str text)
{
	const char *space = "\u00a0";
	return memchr(text.p, *space, text.n) && str_find(text, space);
}

Str plain_text(Input *input)
{
	if (!input->is_plain_known &&
	    (str_find(input->text, "\033") || has_no_break_space(input->text))) {
		strip_ansi(&input->plain, input->text);
		utf8_plain_spaces(&input->plain);
	}
	input->is_plain_known = true;
	return input->plain.p ? buf_str(&input->plain) : input->text;
}

Lines lines_of(Input *input)
{
	return (Lines){.input = input, .rest = plain_text(input), .line = STR("")};
}

bool next_line(Lines *lines)
{
	if (!lines->rest.n)
		return false;
	lines->line = str_cut_line(&lines->rest);
	lines->line = str_skip(lines->line, stamp_length(lines->line));
	while (lines->line.n && is_space(lines->line.p[lines->line.n - 1]))
		lines->line.n--;
	lines->number++;
	lines->input->place.line = lines->is_derived ? 0 : lines->number;
	return true;
}

Str peek_line(const Lines *lines)
{
	Str rest = lines->rest, line = str_cut_line(&rest);
	return str_trim(str_skip(line, stamp_length(line)));
}

bool is_open_end(const Lines *lines)
{
	Str text = lines->input->text;
	return !lines->rest.n && !lines->is_derived && !str_ends(text, "\n") && !str_ends(text, "\r");
}

Str next_word(Str *line)
{
	*line = str_trim(*line);
	Str word = {line->p, 0};
	while (word.n < line->n && !is_space(line->p[word.n]))
		word.n++;
	*line = str_skip(*line, word.n);
	return word;
}

Str last_word(Str *line)
{
	Str all = *line = str_trim(*line);
	while (line->n && !is_space(line->p[line->n - 1]))
		line->n--;
	return str_skip(all, line->n);
}

bool split_at(Str text, const char *mark, Str *before, Str *after)
{
	const char *at = str_find(text, mark);
	if (!at)
		return false;
	*before = str_trim(str_between(text.p, at));
	*after = str_trim(str_between(at + strlen(mark), str_end(text)));
	return true;
}

bool take_end(Str *text, const char *suffix)
{
	if (!str_ends(*text, suffix))
		return false;
	text->n -= strlen(suffix);
	return true;
}

Str unquoted(Str text, char quote)
{
	bool is_quoted = text.n > 1 && *text.p == quote && text.p[text.n - 1] == quote;
	return is_quoted ? (Str){text.p + 1, text.n - 2} : text;
}

bool take_nocase(Str *text, const char *prefix)
{
	if (!str_starts_nocase(*text, prefix))
		return false;
	*text = str_skip(*text, strlen(prefix));
	return true;
}

bool parse_printed(Str text, DecimalMark mark, double *value)
{
	static Buf json;
	text = str_trim(text);
	if (mark == DECIMAL_POINT && number_parse(text, value))
		return true;
	json.n = 0;
	return written_number(&json, text, mark) && number_parse(buf_str(&json), value);
}

double printed_number(const Input *input, Str text, DecimalMark mark)
{
	double value;
	if (!parse_printed(text, mark, &value))
		refuse(input, "expected a number, got '%.*s'", STR_ARG(str_excerpt(text)));
	return value;
}

bool parse_ungrouped(Str text, double *value)
{
	static Buf plain;
	plain.n = 0;
	buf_add(&plain, str_trim(text));
	char *comma = memchr(plain.p, ',', plain.n);
	if (comma)
		*comma = '.';
	return number_parse(buf_str(&plain), value);
}

double ungrouped_number(const Input *input, Str text)
{
	double value = NAN;
	if (!parse_ungrouped(text, &value) && !is_placeholder(text))
		refuse(input, "expected a number, got '%.*s'", STR_ARG(str_excerpt(text)));
	return value;
}
