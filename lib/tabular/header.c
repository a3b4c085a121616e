/* The unit and the scale that a header states. */
#include "tabular/grid.h"
#include "text/snake_case.h"
#include "units/grammar.h"

const char *field_name_of(Str text)
{
	Buf name = {0};
	snake_case(&name, text);
	return buf_keep(&name);
}

bool header_has_word(const GridColumn *column, Words words)
{
	Terms terms;
	bool is_split = terms_split(&terms, column->header);
	for (size_t i = 0; is_split && i < terms.n; i++)
		if (is_one_of(terms.at[i].text, words))
			return true;
	return false;
}

bool header_has_kind(const GridColumn *column, TermKind kind)
{
	Terms terms;
	bool is_split = terms_split(&terms, column->header);
	for (size_t i = 0; is_split && i < terms.n; i++)
		if (terms.at[i].kind == kind)
			return true;
	return false;
}

bool header_is_amount(Str header)
{
	Quantity amount;
	return quantity_parse(&amount, str_trim(header), DECIMAL_POINT) &&
	       amount.unit.dimension == DIMENSION_SIZE;
}

/* Whether it starts with a number and a unit, as "10 ms latency" does. */
static bool starts_with_amount(Str text)
{
	Str rest = text = str_trim(text);
	str_cut(&rest, ' ');
	const char *second_space = str_find(rest, " ");
	Str two_words = second_space ? str_between(text.p, second_space) : text;
	Quantity amount;
	return (quantity_parse(&amount, text, DECIMAL_POINT) ||
	        quantity_parse(&amount, two_words, DECIMAL_POINT)) &&
	       unit_is_set(&amount.unit) && amount.unit.dimension != DIMENSION_PERCENT;
}

Str without_condition(Str header)
{
	Str base, inside;
	if (split_bracket(header, &base, &inside))
		return base.n && starts_with_amount(inside) ? base : header;
	for (Words mark = WORDS(" at ", "@", " in ", " for ", " under ", " within "); *mark; mark++) {
		const char *found = str_find_nocase(header, *mark);
		if (found && found > header.p &&
		    starts_with_amount(str_between(found + strlen(*mark), str_end(header))))
			return str_trim(str_between(header.p, found));
	}
	/* Of other units, "Stage 1 ms" shows that the number may belong to the name. */
	const char *space = str_last(header, ' ');
	space = space ? str_last(str_between(header.p, space), ' ') : NULL;
	return space && header_is_amount(str_between(space, str_end(header)))
	           ? str_between(header.p, space)
	           : header;
}

bool counts_model(Str label)
{
	Terms terms;
	for (size_t i = 0; terms_split(&terms, label) && i < terms.n; i++)
		if (terms.at[i].traits & TRAIT_AMOUNT)
			return meaning_of(label)->dimension != DIMENSION_SIZE;
	return false;
}

int take_header_magnitude(Str *header)
{
	Str base, inside;
	if (!split_bracket(*header, &base, &inside) || !base.n)
		return 0;
	/* "Memory (G)" is a size, "Threads (T)" a symbol, and "Allocated (B)" bytes. */
	bool is_gain = metric_better(base) == BETTER_HIGHER;
	bool is_count = meaning_of(base)->dimension == DIMENSION_CYCLES ||
	                meaning_of(base)->dimension == DIMENSION_INSTRUCTIONS || counts_model(base);
	if (inside.n == 1 && !is_count && (!is_gain || str_is(inside, "B")))
		return 0;
	/* "Time (1000)" may be the time for a thousand. */
	if (inside.n && is_digit(*inside.p) && !str_ends(inside, "s") && !is_gain && !is_count)
		return 0;
	int power = magnitude_of(inside);
	if (power)
		*header = base;
	return power;
}

Unit take_header_unit(Str *header)
{
	Str base, inside;
	Unit unit;
	split_bracket(*header, &base, &inside);
	/* "Time (min)" may stand beside "Time (max)". */
	if (!is_one_of(inside, WORDS("min", "m")) && unit_parse(&unit, inside)) {
		*header = base;
		return unit;
	}
	if (without_condition(*header).n < header->n)
		return (Unit){0};
	const char *space = str_last(*header, ' '), *last = space ? space : str_last(*header, '_');
	Str word = last ? str_between(last + 1, str_end(*header)) : STR("");
	bool is_ambiguous =
	    (term_of(word).traits & TRAIT_AMBIGUOUS) || is_one_of(word, WORDS("min", "m"));
	if (is_ambiguous || !unit_parse(&unit, word) ||
	    (unit_is_plain_time(&unit) && meaning_of(*header)->per))
		return (Unit){0};
	*header = str_between(header->p, last);
	return unit;
}

GridColumn plain_column(Str header)
{
	GridColumn column = {.header = header};
	Str label = str_trim(header);
	column.magnitude = take_header_magnitude(&label);
	column.field = field_name_of(label);
	if (column.magnitude && !str_ends(str(field_name_of(header)), "_bytes"))
		column.unscaled_field = field_name_of(header);
	if (!header_is_amount(label))
		column.unit = take_header_unit(&label);
	if (!unit_is_set(&column.unit) && meaning_of(str(column.field))->better)
		unit_parse(&column.unit, label);
	column.stem = label.n ? field_name_of(label) : column.field;
	if (unit_is_plain_time(&column.unit))
		column.time_unit = column.unit;
	column.is_metric = metric_better(str(column.field));
	return column;
}

static Str without_brackets(Str cell)
{
	Str base, inside;
	cell = str_trim(cell);
	return split_bracket(cell, &base, &inside) && !base.n ? inside : cell;
}

static bool starts_with_unit_row(const Grid *grid)
{
	size_t units = 0;
	for (size_t i = 0; grid->rows.n > 1 && i < grid->rows.at[0].cell_count; i++) {
		const GridRow *below = &grid->rows.at[1];
		Str cell = without_brackets(grid->rows.at[0].cells[i]);
		Str under = i < below->cell_count ? str_trim(below->cells[i]) : STR("");
		Unit unit;
		if (under.n && is_digit(*under.p) && unit_parse(&unit, cell))
			units++;
		else if (cell.n && is_digit(*cell.p) && !str_is(cell, "1"))
			return false;
	}
	return units > 0;
}

GridRow take_unit_row(Grid *grid)
{
	if (!starts_with_unit_row(grid))
		return (GridRow){0};
	GridRow units = grid->rows.at[0];
	memmove(grid->rows.at, grid->rows.at + 1, --grid->rows.n * sizeof units);
	return units;
}

Str header_with_unit(Str header, Str unit_cell)
{
	Unit unit;
	unit_cell = without_brackets(unit_cell);
	Str label = str_trim(header);
	Unit own = take_header_unit(&label);
	if (!unit_parse(&unit, unit_cell) || strcmp(own.name, unit.name) == 0 ||
	    str_eq_nocase(label, unit_cell))
		return header;
	return str(keepf("%.*s (%.*s)", STR_ARG(str_trim(header)), STR_ARG(unit_cell)));
}
