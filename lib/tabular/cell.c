/* Cells that hold a number with something beside it, which a person would read at a glance. */
#include <math.h>

#include "base/number.h"
#include "tabular/grid.h"
#include "units/grammar.h"

enum { SIXTY = 60 };

bool is_blank_cell(Str cell)
{
	Str word, remark;
	if (split_bracket(cell, &word, &remark) && word.n && !is_failure_cell(remark))
		cell = word;
	return is_placeholder(without_footnotes(cell)) || str_eq_nocase(cell, STR("nan%"));
}

bool is_failure_cell(Str cell)
{
	Words signs =
	    WORDS("oom", "out of memory", "fail", "err", "timeout", "timed out", "crash", "killed",
	          "dnf", "segfault", "abort", "wrong", "incorrect", "invalid", "❌", "✗");
	for (Words sign = signs; *sign; sign++)
		if (str_find_nocase(cell, *sign))
			return true;
	return false;
}

bool has_digit(Str text)
{
	for (size_t i = 0; i < text.n; i++)
		if (is_digit(text.p[i]))
			return true;
	return false;
}

static bool names_result(const GridColumn *column)
{
	return column->is_metric || meaning_of(str(column->field))->dimension ||
	       header_has_kind(column, TERM_CENTRE);
}

static Str without_padding(Str digits)
{
	while (digits.n > 1 && *digits.p == '0' && is_digit(digits.p[1]))
		digits = str_skip(digits, 1);
	return digits;
}

double clock_seconds(Str cell)
{
	size_t colons = str_count(cell, ':');
	double seconds = colons == 1 || colons == 2 ? 0 : NAN;
	for (size_t i = 0; i <= colons && !isnan(seconds); i++) {
		Str part = str_cut(&cell, ':');
		double value;
		bool is_valid =
		    part.n && is_digit(*part.p) && number_parse(without_padding(part), &value) &&
		    (i == colons || value == floor(value)) && (!i || (value < SIXTY && part.n >= 2));
		seconds = is_valid ? seconds * SIXTY + value : NAN;
	}
	return seconds;
}

static Liberty read_clock(const GridColumn *column, Str cell, Quantity *quantity)
{
	double seconds = clock_seconds(cell);
	if (isnan(seconds))
		return UNREADABLE;
	bool has_two_parts = str_count(cell, ':') == 1;
	bool names_seconds = str_find_nocase(column->header, ":s");
	bool names_hours = str_find_nocase(column->header, "h:m");
	*quantity = (Quantity){.spread = NAN, .unit = unit_named("s")};
	quantity_set(quantity,
	             has_two_parts && names_hours && !names_seconds ? seconds * SIXTY : seconds);
	bool is_sure = !has_two_parts || names_seconds || names_hours || str_find(cell, ".");
	return is_sure ? AS_WRITTEN : TAKEN_AS_MINUTES;
}

/* "<1 ms" is at worst 1 ms. Nothing says how bad ">60 s" is. */
static Liberty read_bound(const GridColumn *column, Str cell, Quantity *quantity)
{
	Better side = BETTER_UNKNOWN;
	if (str_take(&cell, "<=") || str_take(&cell, "<") || str_take(&cell, "≤"))
		side = BETTER_LOWER;
	else if (str_take(&cell, ">=") || str_take(&cell, ">") || str_take(&cell, "≥"))
		side = BETTER_HIGHER;
	if (!side && str_ends(cell, "+")) {
		side = BETTER_HIGHER;
		cell.n--;
	}
	if (!side || !quantity_parse(quantity, str_trim(cell), column->mark))
		return UNREADABLE;
	Better better = column_better(column);
	return side == (better ? better : better_in_unit(&quantity->unit)) ? TAKEN_AS_BOUND
	                                                                   : UNREADABLE;
}

/* "3.6 (best)" or "2.4 ns (416 MHz)". In "12 (15)" either number may be the one that counts. */
static Liberty read_with_remark(const GridColumn *column, Str cell, Quantity *quantity)
{
	Str number, remark;
	Quantity other;
	if (!split_bracket(cell, &number, &remark) || is_failure_cell(remark) ||
	    !quantity_parse(quantity, number, column->mark))
		return UNREADABLE;
	bool has_rival = quantity_parse(&other, remark, column->mark) &&
	                 (!unit_is_set(&other.unit) || units_convert(&other.unit, &quantity->unit));
	return has_rival ? UNREADABLE : TAKEN_WITHOUT_REMARK;
}

/* "12 ms avg" or "debug: 6.2 ns", where the header has said that it is a cost or a rate. */
static Liberty read_among_words(const GridColumn *column, Str cell, Quantity *quantity)
{
	const char *colon = str_find(cell, ": "), *space = str_last(cell, ' ');
	if (!space || !names_result(column) || is_failure_cell(cell))
		return UNREADABLE;
	Str number = colon ? str_between(colon + 1, str_end(cell)) : str_between(cell.p, space);
	Str word = colon ? str_between(cell.p, colon) : str_between(space, str_end(cell));
	bool is_read = !has_digit(word) && quantity_parse(quantity, str_trim(number), column->mark) &&
	               better_in_unit(&quantity->unit);
	return is_read ? TAKEN_WITHOUT_REMARK : UNREADABLE;
}

static Liberty read_sum(const GridColumn *column, Str cell, Quantity *quantity)
{
	const char *plus = str_find(cell, " + ");
	Quantity second;
	if (!plus || !quantity_parse(quantity, str_between(cell.p, plus), column->mark) ||
	    !quantity_parse(&second, str_between(plus + strlen(" + "), str_end(cell)), column->mark) ||
	    strcmp(quantity->unit.name, second.unit.name) != 0 ||
	    !isfinite(quantity->value + second.value))
		return UNREADABLE;
	quantity_set(quantity, quantity->value + second.value);
	quantity->spread = NAN;
	return TAKEN_AS_SUM;
}

/* Without a unit, "10-12" may be a date, a version or a score. */
static Liberty read_range(const GridColumn *column, Str cell, Quantity *high)
{
	for (Words dash = WORDS("-", "–"); *dash; dash++) {
		const char *at = str_find(cell, *dash);
		Quantity low;
		if (!at || !quantity_parse(&low, str_between(cell.p, at), column->mark) ||
		    !quantity_parse(high, str_between(at + strlen(*dash), str_end(cell)), column->mark) ||
		    !unit_is_set(&high->unit) || low.magnitude != high->magnitude ||
		    (unit_is_set(&low.unit) && strcmp(low.unit.name, high->unit.name) != 0) ||
		    low.value >= high->value)
			continue;
		quantity_set(high, low.value / 2 + high->value / 2);
		return TAKEN_AS_MIDDLE;
	}
	return UNREADABLE;
}

Liberty grid_read_cell(const Grid *grid, const GridColumn *column, Str cell, Quantities *found)
{
	if (quantities_parse(found, cell, column->mark))
		return found->at->is_approximate ? TAKEN_AS_EXACT : AS_WRITTEN;
	if (grid->is_literal || !has_digit(cell))
		return UNREADABLE;
	found->n = 1;
	if (is_letter(*cell.p))
		return read_among_words(column, cell, found->at);
	if (column->holds_clocks)
		return read_clock(column, cell, found->at);
	if (column->is_metric && *cell.p == '0' &&
	    quantity_parse(found->at, without_padding(cell), column->mark))
		return AS_WRITTEN;
	Liberty liberty = read_bound(column, cell, found->at);
	if (!liberty)
		liberty = read_with_remark(column, cell, found->at);
	if (!liberty)
		liberty = read_range(column, cell, found->at);
	if (!liberty)
		liberty = read_among_words(column, cell, found->at);
	return liberty ? liberty : read_sum(column, cell, found->at);
}

void grid_report_liberties(const Grid *grid)
{
	static const char *const readings[] = {
	    [TAKEN_AS_EXACT] = "as exact",
	    [TAKEN_AS_BOUND] = "as that bound",
	    [TAKEN_AS_MINUTES] = "as minutes and seconds",
	    [TAKEN_AS_MIDDLE] = "as the middle of that range",
	    [TAKEN_AS_SUM] = "as the sum",
	    [TAKEN_WITHOUT_REMARK] = "without its remark",
	};
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->has_misleading_name && !column->stated && column->numbers > column->with_units)
			warn_at((Place){grid->file, grid->rows.at->line},
			        "'%.*s' does not say which way is better, so any change fails; pass --better "
			        "%s=lower or higher",
			        STR_ARG(str_trim(column->header)), column->field);
		if (column_has_figures(column) && i && !column->is_metric && !column->is_text &&
		    !column->is_label && !column->in_case)
			inform("%s:%zu: '%.*s' holds figures that are not plain numbers, and is not compared",
			       grid->file, grid->rows.at->line, STR_ARG(str_trim(column->header)));
		for (Liberty liberty = TAKEN_AS_EXACT; liberty < LIBERTY_COUNT; liberty++) {
			size_t count = column->liberties[liberty].count;
			size_t row = column->liberties[liberty].first_row;
			if (!count || column->is_label || column->in_case ||
			    (!column->is_metric && liberty != TAKEN_AS_EXACT))
				continue;
			warn_at((Place){grid->file, grid->rows.at[row].line},
			        "'%.*s' under '%.*s' is read %s%s",
			        STR_ARG(str_excerpt(str_trim(grid_cell(grid, row, column)))),
			        STR_ARG(str_trim(column->header)), readings[liberty],
			        count > 1 ? keepf(" (%zu such cells)", count) : "");
		}
	}
}
