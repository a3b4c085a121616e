/* Text that a program printed: its lines, words and numbers. */
#include "base/ansi.h"
#include "format.h"

static Str plain_text(Input *input)
{
	if (!input->plain.p && memchr(input->text.p, '\033', input->text.n))
		strip_ansi(&input->plain, input->text);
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
	while (lines->line.n && is_space(lines->line.p[lines->line.n - 1]))
		lines->line.n--;
	lines->input->place.line = ++lines->number;
	return true;
}

bool text_has(Input *input, const char *needle)
{
	return str_find(plain_text(input), needle);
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
