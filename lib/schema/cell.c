#include "schema/cell.h"

#include <math.h>

#include "base/number.h"
#include "ndjson/field.h"

enum { SIXTY = 60 };

bool has_digit(Str text)
{
	for (size_t i = 0; i < text.n; i++)
		if (is_digit(text.p[i]))
			return true;
	return false;
}

bool is_blank_cell(Str cell)
{
	Str word, remark;
	if (split_bracket(cell, &word, &remark) && word.n && !tells_of_failure(remark))
		cell = word;
	return is_placeholder(without_footnotes(cell)) || str_starts_nocase(cell, "not ") ||
	       is_one_of(cell, WORDS("nan%", "skip", "skipped", "unsupported", "unavailable"));
}

static Str without_padding(Str digits)
{
	while (digits.n > 1 && *digits.p == '0' && is_digit(digits.p[1]))
		digits = str_skip(digits, 1);
	return digits;
}

/* "1:23.5" or "1:00:00". */
static Reading read_clock(Quantity *quantity, Str cell)
{
	size_t colons = str_count(cell, ':');
	bool is_sure = colons == 2 || str_find(cell, ".");
	double seconds = 0;
	for (size_t i = 0; i <= colons; i++) {
		Str part = str_cut(&cell, ':');
		double value;
		if (colons > 2 || !part.n || !is_digit(*part.p) ||
		    !number_parse(without_padding(part), &value) || (i < colons && value != floor(value)) ||
		    (i && (value >= SIXTY || part.n < 2)))
			return UNREADABLE;
		seconds = seconds * SIXTY + value;
	}
	if (!isfinite(seconds))
		return UNREADABLE;
	*quantity = (Quantity){.spread = NAN};
	unit_parse(&quantity->unit, STR("s"));
	quantity_set(quantity, seconds);
	return is_sure ? AS_WRITTEN : AS_MINUTES;
}

/* "<1 ms" is at worst 1 ms. Nothing says how bad ">60 s" is. */
static Reading read_bound(Quantity *quantity, Str cell, DecimalMark mark, Better better)
{
	Better side = BETTER_HIGHER;
	if (str_take(&cell, "<=") || str_take(&cell, "<") || str_take(&cell, "≤"))
		side = BETTER_LOWER;
	else if (str_ends(cell, "+"))
		cell.n--;
	else if (!str_take(&cell, ">=") && !str_take(&cell, ">") && !str_take(&cell, "≥"))
		return UNREADABLE;
	if (!quantity_parse(quantity, str_trim(cell), mark))
		return UNREADABLE;
	return side == (better ? better : better_in_unit(&quantity->unit)) ? AS_BOUND : UNREADABLE;
}

bool are_rivals(const Quantity *first, const Quantity *in_bracket)
{
	return unit_is_set(&in_bracket->unit) ? units_convert(&in_bracket->unit, &first->unit)
	                                      : !better_in_unit(&first->unit);
}

/* "2.4 ns (416 MHz)" or "12 ms avg". */
static Reading read_before_remark(Quantity *quantity, Str cell, DecimalMark mark)
{
	Str number, remark;
	Quantity other;
	const char *space = str_last(cell, ' ');
	if (tells_of_failure(cell) || !space)
		return UNREADABLE;
	if (!split_bracket(cell, &number, &remark)) {
		bool is_read = !has_digit(str_between(space, str_end(cell))) &&
		               quantity_parse(quantity, str_between(cell.p, space), mark) &&
		               unit_is_set(&quantity->unit);
		return is_read ? WITHOUT_REMARK : UNREADABLE;
	}
	if (!quantity_parse(quantity, number, mark))
		return UNREADABLE;
	return quantity_parse(&other, remark, mark) && are_rivals(quantity, &other) ? UNREADABLE
	                                                                            : WITHOUT_REMARK;
}

/* Without a unit, "10-12" may be a date, a version or a score. */
static Reading read_range(Quantity *high, Str cell, DecimalMark mark)
{
	const char *dash = str_find(cell, "–") ? "–" : "-", *at = str_find(cell, dash);
	Quantity low;
	if (!at || !quantity_parse(&low, str_between(cell.p, at), mark) ||
	    !quantity_parse(high, str_between(at + strlen(dash), str_end(cell)), mark) ||
	    !unit_is_set(&high->unit) || low.magnitude != high->magnitude || low.value >= high->value ||
	    (unit_is_set(&low.unit) && strcmp(low.unit.name, high->unit.name) != 0))
		return UNREADABLE;
	quantity_set(high, low.value / 2 + high->value / 2);
	return AS_MIDDLE;
}

Reading read_cell(Quantities *found, Str cell, DecimalMark mark, Better better)
{
	if (quantities_parse(found, cell, mark))
		return found->at->is_approximate ? AS_EXACT : AS_WRITTEN;
	if (!cell.n || is_letter(*cell.p))
		return UNREADABLE;
	found->n = 1;
	Str factor = {cell.p, cell.n - (str_ends(cell, "×") ? strlen("×") : 1)};
	if ((str_ends(cell, "x") || str_ends(cell, "×")) && quantity_parse(found->at, factor, mark))
		return AS_WRITTEN;
	/* "007" is a name, unless it stands under a metric. */
	if (better && quantity_parse(found->at, without_padding(cell), mark))
		return AS_WRITTEN;
	if (str_find(cell, ":"))
		return read_clock(found->at, cell);
	Reading reading = read_bound(found->at, cell, mark, better);
	if (!reading)
		reading = read_range(found->at, cell, mark);
	return reading ? reading : read_before_remark(found->at, cell, mark);
}

const char *reading_words(Reading reading)
{
	static const char *const words[] = {[AS_EXACT] = "as exact",
	                                    [AS_BOUND] = "as that bound",
	                                    [AS_MINUTES] = "as minutes and seconds",
	                                    [AS_MIDDLE] = "as the middle of that range",
	                                    [WITHOUT_REMARK] = "without its remark"};
	return words[reading];
}
