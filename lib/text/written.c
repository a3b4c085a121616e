#include "text/written.h"

#include "base/number.h"
#include "base/utf8.h"

static Str take_digits(Str *text)
{
	Str digits = {text->p, 0};
	while (digits.n < text->n && is_digit(text->p[digits.n]))
		digits.n++;
	*text = str_skip(*text, digits.n);
	return digits;
}

static bool take_group_separator(Str *text, DecimalMark mark)
{
	static const char *const either[] = {"'", "’", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"};
	for (size_t i = 0; i < COUNT(either); i++)
		if (str_take(text, either[i]))
			return true;
	return str_take(text, mark == DECIMAL_POINT ? "," : ".");
}

static bool add_written_number(Buf *json, Str text, DecimalMark mark)
{
	if (str_take(&text, "-") || str_take(&text, "−"))
		buf_char(json, '-');
	else
		str_take(&text, "+");
	Str whole = take_digits(&text);
	if (whole.n > 1 && *whole.p == '0')
		return false;
	buf_add(json, whole.n ? whole : STR("0"));
	while (text.n && whole.n && whole.n <= 3 && *whole.p != '0' &&
	       take_group_separator(&text, mark)) {
		Str group = take_digits(&text);
		if (group.n != 3)
			return false;
		buf_add(json, group);
	}
	if (str_take(&text, mark == DECIMAL_POINT ? "." : ",")) {
		Str fraction = take_digits(&text);
		if (!fraction.n)
			return false;
		buf_char(json, '.');
		buf_add(json, fraction);
	} else if (!whole.n) {
		return false;
	}
	buf_add(json, text);
	return !text.n || to_lower(*text.p) == 'e';
}

bool written_number(Buf *json, Str text, DecimalMark mark)
{
	size_t start = json->n;
	double value;
	if (!add_written_number(json, text, mark) ||
	    !number_parse(str_skip(buf_str(json), start), &value)) {
		json->n = start;
		return false;
	}
	if (!number_is_integer(str_skip(buf_str(json), start))) {
		json->n = start;
		number_format(json, value);
	}
	return true;
}

bool is_written_number(Str text, DecimalMark mark)
{
	Buf json = {0};
	bool is_number = written_number(&json, text, mark);
	buf_release(&json);
	return is_number;
}

/* Spellings of the last word, after a bracket or a slash. */
static const struct {
	const char *spellings, *in_brackets, *after_slash;
} unit_words[] = {
    {"s|sec|secs|second|seconds", "s", "sec"},
    {"msec|millisecond|milliseconds", "ms", "ms"},
    {"usec|µs|μs|microsecond|microseconds", "us", "us"},
    {"nsec|nanosecond|nanoseconds", "ns", "ns"},
    {"b|byte", "bytes", "byte"},
    {"kib", "kb", "kb"},
    {"mib", "mb", "mb"},
};

static bool is_word_byte(char c)
{
	return is_alnum(c) || !is_ascii(c);
}

static void add_word(Buf *out, size_t start, Str word)
{
	if (out->n > start)
		buf_char(out, '_');
	buf_add_lower(out, word);
}

static Str spell_unit(Str word, char before, char after)
{
	bool bracketed = (before == '(' || before == '[') && after != '/';
	for (size_t i = 0; i < COUNT(unit_words) && (bracketed || before == '/'); i++)
		if (str_among(word, unit_words[i].spellings))
			return str(bracketed ? unit_words[i].in_brackets : unit_words[i].after_slash);
	return is_one_of(word, WORDS("µs", "μs")) ? STR("us") : word;
}

void snake_case(Buf *out, Str header)
{
	Buf folded = {0};
	Buf narrow = {0};
	while (header.n) { /* full-width forms, as East Asian keyboards type brackets */
		uint32_t code = utf8_next(&header);
		utf8_encode(&narrow, code > 0xff00 && code < 0xff5f ? code - 0xfee0 : code);
	}
	utf8_fold_spaces(&folded, buf_str(&narrow));
	buf_release(&narrow);
	size_t start = out->n;
	char before = 0;
	for (const char *p = buf_str(&folded).p; *p;) {
		Str word = {p, 0};
		while (is_word_byte(p[word.n]))
			word.n++;
		if (word.n)
			add_word(out, start, spell_unit(word, before, p[word.n]));
		else if (*p == '%' || *p == '/')
			add_word(out, start, *p == '%' ? STR("pct") : STR("per"));
		if (*p != ' ')
			before = *p;
		p += word.n ? word.n : 1;
	}
	buf_release(&folded);
}
