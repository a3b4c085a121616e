#include "text/header.h"

#include "text/quantity.h"
#include "units/grammar.h"

static bool is_amount(Str text, Quantity *amount)
{
	return quantity_parse(amount, text, DECIMAL_POINT) && unit_is_set(&amount->unit) &&
	       amount->unit.dimension != DIMENSION_PERCENT;
}

/* As "10 ms latency" does. */
static bool starts_with_amount(Str text)
{
	Str rest = text = str_trim(text);
	str_cut(&rest, ' ');
	const char *second_space = str_find(rest, " ");
	Quantity amount;
	return is_amount(text, &amount) ||
	       (second_space && is_amount(str_between(text.p, second_space), &amount));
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
	/* Of units other than sizes, "Stage 1 ms" shows that the number may belong to the name. */
	const char *space = str_last(header, ' ');
	space = space ? str_last(str_between(header.p, space), ' ') : NULL;
	Str end = space ? str_between(space, str_end(header)) : header;
	Quantity amount;
	bool ends_in_size = is_amount(end, &amount) && amount.unit.dimension == DIMENSION_SIZE;
	return ends_in_size ? str_between(header.p, end.p) : header;
}

bool counts_model(Str header)
{
	Terms terms;
	return terms_split(&terms, header) && (terms.traits & TRAIT_AMOUNT) &&
	       meaning_of(header)->dimension != DIMENSION_SIZE;
}

int take_scale(Str *header)
{
	Str base, inside;
	if (!split_bracket(*header, &base, &inside) || !base.n)
		return 0;
	/* "Memory (G)" is a size, "Threads (T)" a symbol, and "Allocated (B)" bytes. */
	const Meaning *meaning = meaning_of(base);
	bool is_gain = meaning->better == BETTER_HIGHER;
	bool is_count = meaning->dimension == DIMENSION_CYCLES ||
	                meaning->dimension == DIMENSION_INSTRUCTIONS || counts_model(base);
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

bool take_unit(Str *header, Str *text)
{
	/* "Time (min)" may stand beside "Time (max)". */
	Words unclear = WORDS("min", "m");
	Str base;
	Unit unit;
	split_bracket(*header, &base, text);
	if (!is_one_of(*text, unclear) && unit_parse(&unit, *text)) {
		*header = base;
		return true;
	}
	const char *space = str_last(*header, ' '), *last = space ? space : str_last(*header, '_');
	*text = last ? str_between(last + 1, str_end(*header)) : *header;
	if (without_condition(*header).n < header->n || (term_of(*text).traits & TRAIT_AMBIGUOUS) ||
	    is_one_of(*text, unclear) || !unit_parse(&unit, *text) ||
	    (unit_is_plain_time(&unit) && meaning_of(*header)->per) ||
	    (!last && !meaning_of(*header)->better))
		return false;
	header->n = last ? (size_t)(last - header->p) : 0;
	return true;
}
