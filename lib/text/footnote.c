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
		if (text.n && is_alnum(text.p[text.n - 1]) && !memchr(text.p, '^', text.n))
			return text;
		size_t length = listed_suffix(text, footnote_signs, COUNT(footnote_signs));
		if (!length && !(length = bracketed_mark(text)) && !(length = raised_mark(text)))
			return text;
		text.n -= length;
	}
}

/* "1.2x", "3x faster", "+5%" and "baseline" hold a number against another row's. */
static bool is_relative_remark(Str remark)
{
	static const char *const endings[] = {" faster", " slower"}, *const times[] = {"x", "×"};
	remark.n -= listed_suffix(remark, endings, COUNT(endings));
	Str factor = remark;
	factor.n -= listed_suffix(remark, times, COUNT(times));
	bool is_factor = factor.n && factor.n < remark.n && is_digit(factor.p[factor.n - 1]);
	Str change = remark;
	bool has_sign = str_take(&change, "+") || str_take(&change, "-") || str_take(&change, "−");
	bool is_change = has_sign && str_ends(change, "%") && is_digit(*change.p);
	return is_factor || is_change ||
	       is_one_of(remark, WORDS("baseline", "fastest", "slowest", "best", "worst"));
}

Str without_ranking(Str text)
{
	static const char *const prizes[] = {"🏆", "🥇", "🥈", "🥉", "🚀", "⭐", "⚡", "✅"};
	for (size_t i = 0; i < COUNT(prizes) && text.n && !is_ascii(*text.p); i++)
		str_take(&text, prizes[i]);
	if (text.n && !is_ascii(text.p[text.n - 1]))
		text.n -= listed_suffix(text, prizes, COUNT(prizes));
	Str base, remark;
	text = str_trim(text);
	return split_bracket(text, &base, &remark) && is_relative_remark(remark) ? base : text;
}

bool split_bracket(Str text, Str *base, Str *inside)
{
	const char *open = NULL;
	if (str_ends(text, ")"))
		open = str_last(text, '(');
	else if (str_ends(text, "]"))
		open = str_last(text, '[');
	*base = open ? str_trim(str_between(text.p, open)) : text;
	*inside = open ? str_trim(str_between(open + 1, str_end(text) - 1)) : STR("");
	return open;
}
