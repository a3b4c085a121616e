#include "quantity.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"

/* The words between a unit's slashes. */
static const struct {
	const char *word, *spellings;
} words[] = {
    {"tokens", "t|tok|toks|token|tokens"},
    {"images", "img|imgs|image|images"},
    {"frames", "frame|frames"},
    {"sentences", "sen|sent|sentence|sentences"},
    {"user", "u|usr|user"},
    {"sec", "s|sec|secs|second|seconds"},
};

static const struct {
	const char *spellings;
	Unit unit;
} units[] = {
    {"tokens/sec/user", {UNIT_RATE, "tokens_per_sec_per_user", 0}},
    {"tokens/sec", {UNIT_RATE, "tokens_per_sec", 0}},
    {"images/sec", {UNIT_RATE, "images_per_sec", 0}},
    {"fps|frames/sec", {UNIT_RATE, "fps", 0}},
    {"sentences/sec", {UNIT_RATE, "sentences_per_sec", 0}},
    {"sec/images", {UNIT_RATE, "sec_per_image", 0}},
    {"sec", {UNIT_TIME, "s", 0}},
    {"ms|msec|milliseconds", {UNIT_TIME, "ms", -3}},
    {"us|µs|μs|usec|microseconds", {UNIT_TIME, "us", -6}},
    {"ns|nsec|nanoseconds", {UNIT_TIME, "ns", -9}},
    {"%|pct", {UNIT_OTHER, "pct", 0}},
    {"bytes", {UNIT_OTHER, "bytes", 0}},
    {"kb|kib", {UNIT_OTHER, "kb", 0}},
    {"mb|mib", {UNIT_OTHER, "mb", 0}},
    {"gb|gib", {UNIT_OTHER, "gb", 0}},
    {"cycles", {UNIT_OTHER, "cycles", 0}},
};

static const char *const footnote_signs[] = {"*", "†", "‡", "§"};
static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static Str canonical_word(Str word)
{
	for (size_t i = 0; i < COUNT(words); i++)
		if (str_among(word, words[i].spellings))
			return str(words[i].word);
	return word;
}

Unit unit_parse(Str text)
{
	Unit unit = {0};
	if (text.n >= sizeof unit.name / 2)
		return unit;
	Buf spelled = {0};
	for (Str rest = text; rest.n;) {
		Str part = str_cut(&rest, '/');
		for (const char *per; (per = str_find_nocase(part, " per "));
		     part = str_between(per + strlen(" per "), str_end(part)))
			buf_printf(&spelled, "%.*s/",
			           STR_ARG(canonical_word(str_trim(str_between(part.p, per)))));
		buf_printf(&spelled, "%.*s%s", STR_ARG(canonical_word(str_trim(part))), rest.n ? "/" : "");
	}
	for (size_t i = 0; i < COUNT(units); i++)
		if (str_among(buf_str(&spelled), units[i].spellings))
			unit = units[i].unit;
	if (!unit.kind && str_ends(buf_str(&spelled), "/sec") && is_letter(*text.p) &&
	    !str_find(buf_str(&spelled), " ")) {
		spelled.n = 0;
		snake_case(&spelled, text);
		unit.kind = UNIT_OTHER;
		snprintf(unit.name, sizeof unit.name, "%s", buf_str(&spelled).p);
	}
	buf_release(&spelled);
	return unit;
}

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

static Str take_number(Str *text)
{
	Str rest = *text;
	if (!str_take(&rest, "-") && !str_take(&rest, "−"))
		str_take(&rest, "+");
	for (; rest.n; rest = str_skip(rest, 1)) {
		bool digit_follows = rest.n > 1 && is_digit(rest.p[1]);
		if (to_lower(*rest.p) == 'e' && rest.n > 2 && (rest.p[1] == '-' || rest.p[1] == '+') &&
		    is_digit(rest.p[2]))
			rest = str_skip(rest, 1);
		else if (!is_digit(*rest.p) && !(digit_follows && strchr(".,'eE", *rest.p)))
			break;
	}
	Str number = str_between(text->p, rest.p);
	*text = str_trim(rest);
	return number;
}

static bool parse_quantity(Quantity *quantity, Str text, DecimalMark mark)
{
	text = without_footnotes(text);
	Buf json = {0};
	bool is_number = written_number(&json, take_number(&text), mark) && json.n < MAX_NUMBER_TEXT;
	if (is_number)
		memcpy(quantity->json, buf_str(&json).p, json.n + 1);
	buf_release(&json);
	Str base, inside;
	if (split_bracket(text, &base, &inside) && !base.n)
		text = inside;
	quantity->unit = is_number && text.n ? unit_parse(text) : (Unit){0};
	return is_number && (!text.n || quantity->unit.kind);
}

bool quantity_shift(Quantity *quantity, int power)
{
	double value;
	if (!power)
		return true;
	if (!number_parse(str(quantity->json), &value) || !isfinite(value = number_shift(value, power)))
		return false;
	Buf json = {0};
	number_format(&json, value);
	snprintf(quantity->json, sizeof quantity->json, "%s", buf_str(&json).p);
	buf_release(&json);
	return true;
}

/* A quantity ends at a separator that has a number after it. */
static Str take_quantity(Str *cell)
{
	static const char *const separators[] = {", ", "; ", " - ", " – ", " — ", " / ", " | ", " "};
	for (size_t at = 1; at < cell->n; at++) {
		for (size_t i = 0; i < COUNT(separators); i++) {
			Str rest = str_skip(*cell, at);
			if (str_take(&rest, separators[i]) && rest.n && is_digit(*rest.p)) {
				Str first = {cell->p, at};
				*cell = rest;
				return first;
			}
		}
	}
	Str all = *cell;
	cell->n = 0;
	return all;
}

bool quantities_parse(Quantities *quantities, Str cell, DecimalMark mark)
{
	quantities->n = 0;
	if (!cell.n || is_letter(*cell.p))
		return false;
	while (cell.n) {
		Quantity *quantity = &quantities->at[quantities->n];
		if (quantities->n++ == MAX_QUANTITIES ||
		    !parse_quantity(quantity, take_quantity(&cell), mark))
			return false;
		if (!quantity->unit.kind && (cell.n || quantities->n > 1))
			return false;
	}
	return true;
}
