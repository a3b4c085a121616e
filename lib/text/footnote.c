/* What is set beside a number or a header: footnote marks, and remarks in brackets. */
#include "text/quantity.h"

static const char *const footnote_signs[] = {"*", "†", "‡", "§"};
static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static size_t listed_suffix(Str text, const char *const *list, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (str_ends(text, list[i]))
			return strlen(list[i]);
	return 0;
}

static size_t raised_mark(Str text)
{
	const char *caret = str_last(text, '^');
	size_t length = listed_suffix(text, superscripts, COUNT(superscripts));
	if (!length && caret && str_end(text) - caret <= 3 && str_end(text) - caret > 1)
		length = (size_t)(str_end(text) - caret);
	/* On 10 or 2 it is a power. */
	Str before = {text.p, text.n - length};
	return str_is(before, "10") || str_is(before, "2") ? 0 : length;
}

static size_t bracketed_mark(Str text)
{
	const char *open = str_ends(text, "]") ? str_last(text, '[') : NULL;
	if (!open)
		return 0;
	Str label = str_between(open + 1, str_end(text) - 1);
	bool is_mark = str_take(&label, "^") || (label.n && label.n <= 2 && is_digit(*label.p));
	return is_mark ? (size_t)(str_end(text) - open) : 0;
}

Str without_footnotes(Str text)
{
	for (;;) {
		text = str_trim(text);
		size_t length = listed_suffix(text, footnote_signs, COUNT(footnote_signs));
		if (!length && !(length = bracketed_mark(text)) && !(length = raised_mark(text)))
			return text;
		text.n -= length;
	}
}

bool split_bracket(Str text, Str *base, Str *inside)
{
	const char *open = str_ends(text, ")")   ? str_last(text, '(')
	                   : str_ends(text, "]") ? str_last(text, '[')
	                                         : NULL;
	*base = open ? str_trim(str_between(text.p, open)) : text;
	*inside = open ? str_trim(str_between(open + 1, str_end(text) - 1)) : STR("");
	return open;
}
