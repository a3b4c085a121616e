#include "schema/label.h"

#include "text/header.h"
#include "units/grammar.h"

Label label_read(Str text)
{
	if (!text.n || is_digit(text.p[text.n - 1]))
		return (Label){0};
	Str rest = text, unit;
	if (take_unit(&rest, &unit)) {
		/* As in "sleep 10 ms", but not in "p99 (ms)". */
		const char *space = str_last(rest, ' ');
		if (space && is_digit(space[1]) && str_end(text) == str_end(unit))
			return (Label){0};
		return (Label){meaning_of(text)->better, unit};
	}
	Terms terms;
	if (!terms_split(&terms, text) || !terms.n)
		return (Label){0};
	const Term *last = &terms.at[terms.n - 1];
	bool is_cost = last->kind == TERM_COST && !(last->traits & TRAIT_AMBIGUOUS);
	return (Label){.better = is_cost || last->kind == TERM_GAIN ? meaning_of(text)->better
	                                                            : BETTER_UNKNOWN};
}
