#include "units/phrase.h"

size_t term_place(const Phrase *phrase, const Term *term)
{
	return (size_t)(term - phrase->terms.at);
}

bool has_term(const Phrase *phrase, TermKind kind, Dimension dimension)
{
	for (size_t i = 0; i < phrase->terms.n; i++)
		if (!phrase->is_divisor[i] && phrase->terms.at[i].kind == kind &&
		    phrase->terms.at[i].dimension == dimension)
			return true;
	return false;
}

static bool is_unit_of(const Term *term, Dimension dimension)
{
	return term->kind == TERM_UNIT && term->dimension == dimension;
}

bool is_amount_of_work(const Term *term)
{
	return term->kind == TERM_WORK || is_unit_of(term, DIMENSION_SIZE) ||
	       is_unit_of(term, DIMENSION_BITS) || (term->traits & TRAIT_RATE);
}

static bool is_resource(const Term *term)
{
	return is_unit_of(term, DIMENSION_TIME) || term->dimension == DIMENSION_CYCLES ||
	       term->dimension == DIMENSION_ENERGY || term->dimension == DIMENSION_POWER ||
	       is_one_of(term->text, WORDS("dollar", "usd"));
}

/* The slash of MB/s is often lost in a name. But first_token_s is a time, and load_images_s may
 * be. */
static bool follows_lost_slash(Phrase *phrase, size_t at)
{
	const Term *term = &phrase->terms.at[at], *before = term - 1;
	if (!is_resource(term) || has_term(phrase, TERM_COST, DIMENSION_TIME))
		return false;
	bool is_second = is_one_of(term->text, WORDS("s", "sec"));
	if (str_eq_nocase(before->text, STR("t")) && is_second)
		phrase->in_doubt = true;
	if (!is_amount_of_work(before) || phrase->is_divisor[at - 1])
		return false;
	if (has_term(phrase, TERM_GAIN, DIMENSION_NONE) || str_eq_nocase(term->text, STR("cycle")))
		return true;
	bool is_surely_counted =
	    before->kind == TERM_UNIT || before->scale.power ||
	    is_one_of(before->text, WORDS("ops", "tok", "toks", "tokens", "req", "reqs", "img", "imgs",
	                                  "it", "iters", "msg", "msgs", "flop", "flops"));
	bool is_plural = str_ends_nocase(before->text, "s");
	if (is_second && (is_surely_counted || (is_plural && at == 1)))
		return true;
	phrase->in_doubt |= is_plural && term->kind == TERM_UNIT && (is_second || at == 1);
	return false;
}

static void mark_divisors(Phrase *phrase)
{
	for (size_t i = 1; i < phrase->terms.n; i++) {
		Term *term = &phrase->terms.at[i];
		bool follows_per = term[-1].kind == TERM_PER;
		if (follows_per && str_eq_nocase(term->text, STR("min")))
			*term = term_of(STR("minute"));
		/* "Time / s" is how a physicist writes a time in seconds. */
		if (follows_per && i > 1 && term[-2].kind == TERM_COST && !(term[-2].traits & TRAIT_PART) &&
		    is_unit_of(term, term[-2].dimension))
			continue;
		phrase->is_divisor[i] = follows_per || (!phrase->over && follows_lost_slash(phrase, i));
		phrase->has_divisor |= phrase->is_divisor[i];
		if (phrase->is_divisor[i] && is_resource(term) && !phrase->over)
			phrase->over = term;
	}
}

bool ends_phrase(const Phrase *phrase, size_t at)
{
	for (size_t i = at + 1; i < phrase->terms.n; i++) {
		const Term *term = &phrase->terms.at[i];
		if (term->kind == TERM_PER || phrase->is_divisor[i])
			return true;
		if (term->kind == TERM_OTHER || term->kind == TERM_ATTRIBUTE)
			return false;
	}
	return true;
}

static bool serves_as_unit(const Phrase *phrase, size_t at)
{
	const Term *term = &phrase->terms.at[at];
	bool last = at + 1 == phrase->terms.n;
	if (term->kind != TERM_UNIT)
		return false;
	if (!last && (term[1].kind == TERM_PER || phrase->is_divisor[at + 1]))
		return true;
	if (at && has_term(phrase, TERM_COST, term->dimension))
		return true;
	/* As JSON's nested names give: median_s_solve. */
	if (at == 1 && term->dimension == DIMENSION_TIME && term[-1].kind == TERM_CENTRE &&
	    !(term->traits & TRAIT_AMBIGUOUS) && !phrase->has_divisor)
		return true;
	if (at && term->dimension == DIMENSION_SIZE && str_eq_nocase(term[-1].text, STR("size")))
		return true;
	if (!at && (term->text.n == 1 || (last && term->dimension == DIMENSION_SIZE)))
		return str_eq_nocase(term->text, STR("b")) && !last && term[1].kind == TERM_WORK;
	return !(term->traits & TRAIT_AMBIGUOUS) && ends_phrase(phrase, at);
}

static bool can_be_head(const Term *term)
{
	return term->kind == TERM_COST || term->kind == TERM_HARM || term->kind == TERM_GAIN ||
	       term->kind == TERM_SETTING || term->kind == TERM_ATTRIBUTE;
}

static void find_head_and_unit(Phrase *phrase)
{
	for (size_t i = 0; i < phrase->terms.n; i++) {
		const Term *term = &phrase->terms.at[i];
		if (phrase->is_divisor[i])
			continue;
		phrase->traits |= term->traits;
		if (can_be_head(term))
			phrase->head = term;
		/* In "99% (ms)" and "ms (95%)" the unit is ms. */
		if (serves_as_unit(phrase, i) && !(phrase->unit && term->dimension == DIMENSION_PERCENT))
			phrase->unit = term;
	}
}

bool head_is(const Phrase *phrase, TermKind kind)
{
	return phrase->head && phrase->head->kind == kind;
}

const Term *counted_term(const Phrase *phrase)
{
	for (size_t i = 1; i < phrase->terms.n; i++)
		if (phrase->terms.at[i].kind == TERM_PER || phrase->is_divisor[i])
			return &phrase->terms.at[i - 1];
	return phrase->terms.at;
}

bool phrase_read(Phrase *phrase, Str name)
{
	if (!terms_split(&phrase->terms, name))
		return false;
	mark_divisors(phrase);
	find_head_and_unit(phrase);
	return true;
}
