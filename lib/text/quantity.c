#include "text/quantity.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"

static Str take_numeral(Str *text)
{
	Str rest = *text;
	if (!str_take(&rest, "-") && !str_take(&rest, "−"))
		str_take(&rest, "+");
	while (rest.n) {
		bool digit_follows = rest.n > 1 && is_digit(rest.p[1]);
		if (to_lower(*rest.p) == 'e' && rest.n > 2 && (rest.p[1] == '-' || rest.p[1] == '+') &&
		    is_digit(rest.p[2]))
			rest = str_skip(rest, 2);
		else if (is_digit(*rest.p) || (digit_follows && *rest.p && strchr(".,eE", *rest.p)))
			rest = str_skip(rest, 1);
		else if (rest.p == text->p || !take_group_space(&rest))
			break;
	}
	Str numeral = str_between(text->p, rest.p);
	*text = str_trim(rest);
	str_take(text, "\xc2\xa0");
	return numeral;
}

void quantity_set(Quantity *quantity, double value)
{
	Buf json = {0};
	number_format(&json, value);
	snprintf(quantity->json, sizeof quantity->json, "%s", buf_str(&json).p);
	quantity->value = value;
	buf_release(&json);
}

bool quantity_scale(Quantity *quantity, UnitScale scale)
{
	if (unit_scale_is_one(scale))
		return true;
	double value = unit_scale_apply(scale, quantity->value);
	if (!isfinite(value))
		return false;
	quantity_set(quantity, value);
	if (isfinite(quantity->spread))
		quantity->spread = unit_scale_apply(scale, quantity->spread);
	return true;
}

static bool take_number(Quantity *quantity, Str *text, DecimalMark mark)
{
	static Buf json;
	json.n = 0;
	Str numeral = take_numeral(text);
	/* "007" is a name, but "00.26" is padded to line up. */
	const char *point =
	    numeral.n ? memchr(numeral.p, mark == DECIMAL_POINT ? '.' : ',', numeral.n) : NULL;
	while (point && numeral.p + 1 < point && *numeral.p == '0')
		numeral = str_skip(numeral, 1);
	if (!written_number(&json, numeral, mark) || json.n >= MAX_NUMBER_TEXT)
		return false;
	memcpy(quantity->json, buf_str(&json).p, json.n + 1);
	return number_parse(buf_str(&json), &quantity->value);
}

/* A unit, a magnitude such as "k", or both. A lone "B" is bytes. */
static bool read_suffix(Quantity *quantity, Str text)
{
	Str base, inside;
	if (split_bracket(text, &base, &inside) && !base.n)
		text = inside;
	if (!text.n)
		return true;
	if (text.n > 1 && str_ends(text, ".") && is_letter(text.p[text.n - 2]))
		text.n--; /* as in "3 sec." */
	quantity->unit_text = text;
	if (str_is(text, "B") || str_starts(text, "B/") || str_starts(text, "T/"))
		return unit_parse(&quantity->unit, text);
	Str word = str_span(text, is_letter);
	Str rest = str_trim(str_skip(text, word.n));
	quantity->magnitude = magnitude_of(word);
	if (!quantity->magnitude)
		return !is_digit(*text.p) && unit_parse(&quantity->unit, text);
	quantity->unit_text = rest;
	return (!rest.n || unit_parse(&quantity->unit, rest)) &&
	       quantity_scale(quantity, POWER_OF_TEN(quantity->magnitude));
}

/* "2m23s", "1 min 5 s": each unit is smaller than the one before. */
static bool parse_compound_time(Quantity *quantity, Str text, DecimalMark mark)
{
	double seconds = 0, previous = INFINITY;
	size_t parts = 0;
	for (; text.n; parts++) {
		if (text.n > 1 && *text.p == '0' && is_digit(text.p[1]))
			text = str_skip(text, 1);
		if (!is_digit(*text.p) || !take_number(quantity, &text, mark))
			return false;
		Str word = str_span(text, is_letter);
		Term unit = term_of_unit(word);
		double size = unit_scale_apply(unit.scale, 1);
		if (unit.kind != TERM_UNIT || unit.dimension != DIMENSION_TIME || size >= previous)
			return false;
		seconds += unit_scale_apply(unit.scale, quantity->value);
		previous = size;
		text = str_trim(str_skip(text, word.n));
	}
	if (parts < 2 || !isfinite(seconds))
		return false;
	quantity_set(quantity, seconds);
	return unit_parse(&quantity->unit, STR("s"));
}

static bool parse_plain(Quantity *quantity, Str text, DecimalMark mark)
{
	*quantity = (Quantity){.spread = NAN};
	Str rest = text;
	if (take_number(quantity, &rest, mark) && read_suffix(quantity, rest))
		return true;
	*quantity = (Quantity){.spread = NAN};
	return parse_compound_time(quantity, text, mark);
}

/* Cuts "5 ms ± 1 ms" or "5 (± 1) ms" at the sign. */
static bool split_spread(Str *text, Str *spread)
{
	static const char *const signs[] = {"±", "+/-", "+-", "+/−"};
	for (size_t i = 0; i < COUNT(signs); i++) {
		const char *sign = str_find(*text, signs[i]);
		if (!sign)
			continue;
		*spread = str_trim(str_between(sign + strlen(signs[i]), str_end(*text)));
		*text = str_trim(str_between(text->p, sign));
		if (str_ends(*text, "(") && str_ends(*spread, ")")) {
			*text = str_trim((Str){text->p, text->n - 1});
			*spread = str_trim((Str){spread->p, spread->n - 1});
		}
		return true;
	}
	return false;
}

static bool attach_spread(Quantity *quantity, const Quantity *spread)
{
	const Unit *unit = &spread->unit;
	if (unit->dimension == DIMENSION_PERCENT && quantity->unit.dimension != DIMENSION_PERCENT) {
		quantity->spread = number_shift(fabs(quantity->value) * spread->value, -2);
	} else if (units_convert(unit, &quantity->unit)) {
		quantity->spread = unit_convert(spread->value, unit, &quantity->unit);
	} else if (!unit_is_set(unit)) {
		quantity->spread = spread->value;
	} else if (!unit_is_set(&quantity->unit)) {
		quantity->spread = spread->value;
		quantity->unit = *unit;
		quantity->unit_text = spread->unit_text;
	}
	/* "1.2 ± 0.1 k" may scale one number or both. */
	return isfinite(quantity->spread) && (quantity->magnitude || !spread->magnitude);
}

bool quantity_parse(Quantity *quantity, Str cell, DecimalMark mark)
{
	Str text = without_ranking(without_footnotes(cell)), after;
	bool is_approximate = str_take(&text, "~") || str_take(&text, "≈");
	text = str_trim(text);
	if (!text.n || is_letter(*text.p))
		return false;
	Quantity spread;
	bool has_spread = split_spread(&text, &after);
	if (!parse_plain(quantity, text, mark))
		return false;
	quantity->is_approximate = is_approximate;
	return !has_spread || (parse_plain(&spread, after, mark) && attach_spread(quantity, &spread));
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
	quantities->n = 1;
	if (cell.n && is_letter(*cell.p))
		return false;
	if (quantity_parse(quantities->at, cell, mark))
		return true;
	if (!cell.n || !is_digit(*cell.p))
		return false;
	for (quantities->n = 0; cell.n && quantities->n < MAX_QUANTITIES; quantities->n++) {
		Quantity *quantity = &quantities->at[quantities->n];
		if (!quantity_parse(quantity, take_quantity(&cell), mark) || !unit_is_set(&quantity->unit))
			return false;
	}
	return !cell.n;
}
