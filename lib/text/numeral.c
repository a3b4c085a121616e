#include "text/numeral.h"

#include <float.h>

#include "base/number.h"

static Str take_digits(Str *text)
{
	Str digits = str_span(*text, is_digit);
	*text = str_skip(*text, digits.n);
	return digits;
}

bool take_group_space(Str *text)
{
	static const char *const spaces[] = {" ", "'", "’", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"};
	if (!text->n || *text->p == '.' || *text->p == ',')
		return false;
	for (size_t i = 0; i < COUNT(spaces); i++) {
		Str rest = *text;
		if (!str_take(&rest, spaces[i]))
			continue;
		if (str_span(rest, is_digit).n != 3)
			return false;
		*text = rest;
		return true;
	}
	return false;
}

static bool take_group_separator(Str *text, DecimalMark mark)
{
	return take_group_space(text) || str_take(text, mark == DECIMAL_POINT ? "," : ".");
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

/* Whether it is short, and as JSON would have it: "12" or "0.25". Nearly every cell is. */
static bool is_shortest_form(Str text, DecimalMark mark)
{
	if (!text.n || text.n > DBL_DIG)
		return false;
	Str whole = take_digits(&text);
	if (!whole.n || (whole.n > 1 && *whole.p == '0'))
		return false;
	if (!text.n)
		return true;
	if (mark != DECIMAL_POINT || *text.p != '.')
		return false;
	text = str_skip(text, 1);
	Str fraction = take_digits(&text);
	/* Small numbers get an exponent. */
	return !text.n && fraction.n && fraction.p[fraction.n - 1] != '0' &&
	       (*whole.p != '0' || *fraction.p != '0');
}

bool written_number(Buf *json, Str text, DecimalMark mark)
{
	if (is_shortest_form(text, mark)) {
		buf_add(json, text);
		return true;
	}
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
	static Buf json;
	double value;
	json.n = 0;
	return is_shortest_form(text, mark) ||
	       (add_written_number(&json, text, mark) && number_parse(buf_str(&json), &value));
}
