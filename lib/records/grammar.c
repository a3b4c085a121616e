/*
 * A name is read as English is. The word after each "per" is a divisor; over time, cycles or energy
 * the whole is a rate. Of the other words, a unit decides if there is one, and else the last word
 * that names a cost, a harm or a gain: memory_bandwidth is a bandwidth. Whatever reads both ways
 * has no direction.
 */
#include "records/grammar.h"

#include "base/map.h"

typedef struct {
	Terms terms;
	bool is_divisor[MAX_TERMS];
	const Term *head; /* the last word that says what kind of thing this is */
	const Term *unit;
	const Term *over; /* the divisor that makes it a rate */
	unsigned traits;  /* of all words but the divisors */
	bool has_divisor, in_doubt;
} Phrase;

static size_t place_of(const Phrase *phrase, const Term *term)
{
	return (size_t)(term - phrase->terms.at);
}

static bool has_term(const Phrase *phrase, TermKind kind, Dimension dimension)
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

static bool is_amount_of_work(const Term *term)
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
		phrase->is_divisor[i] = follows_per || (!phrase->over && follows_lost_slash(phrase, i));
		phrase->has_divisor |= phrase->is_divisor[i];
		if (phrase->is_divisor[i] && is_resource(term) && !phrase->over)
			phrase->over = term;
	}
}

/* Whether the words after `at` leave its meaning alone, as in memory_peak and ns_op. */
static bool ends_phrase(const Phrase *phrase, size_t at)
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

static bool head_is(const Phrase *phrase, TermKind kind)
{
	return phrase->head && phrase->head->kind == kind;
}

/* time_us_sd, stddev_ms and time_std are; std_sort_ms and max_error are not. */
static bool names_spread(const Phrase *phrase)
{
	for (size_t i = 0; i < phrase->terms.n; i++) {
		const Term *term = &phrase->terms.at[i];
		bool follows_quantity =
		    (phrase->unit && phrase->unit < term) || (phrase->over && phrase->over < term);
		if (follows_quantity && i + 1 == phrase->terms.n &&
		    is_one_of(term->text, WORDS("error", "err")))
			return true;
		if (term->kind != TERM_SPREAD || !ends_phrase(phrase, i))
			continue;
		/* sd_ms may time Stable Diffusion, but a spread is far likelier. */
		if (!(term->traits & TRAIT_AMBIGUOUS) || !i || follows_quantity ||
		    (phrase->head && phrase->head < term))
			return true;
	}
	return false;
}

/* start_time is a moment, but cold_start_time and end_to_end_time are spans. */
static bool names_moment(const Phrase *phrase)
{
	size_t at = head_is(phrase, TERM_COST) ? place_of(phrase, phrase->head) : 0;
	if (!at || !(phrase->head[-1].traits & TRAIT_MOMENT) ||
	    !is_one_of(phrase->head->text, WORDS("time", "cycle")))
		return false;
	return at == 1 || (!phrase->unit &&
	                   !is_one_of(phrase->head[-2].text, WORDS("cold", "warm", "hot", "to", "2")));
}

/* As in time_between_failures. */
static bool names_time_until_harm(const Phrase *phrase)
{
	return head_is(phrase, TERM_HARM) && place_of(phrase, phrase->head) > 0 &&
	       is_one_of(phrase->head[-1].text, WORDS("between", "to", "until", "without"));
}

/* The word before the first divisor, which a rate counts. */
static const Term *counted_term(const Phrase *phrase)
{
	for (size_t i = 1; i < phrase->terms.n; i++)
		if (phrase->terms.at[i].kind == TERM_PER || phrase->is_divisor[i])
			return &phrase->terms.at[i - 1];
	return phrase->terms.at;
}

static Better better_of_rate(const Phrase *phrase)
{
	const Term *counted = counted_term(phrase), *head = phrase->head;
	if (head_is(phrase, TERM_HARM) || counted->dimension == DIMENSION_TIME ||
	    counted->dimension == DIMENSION_ENERGY ||
	    (counted->kind == TERM_COST && !counted->dimension))
		return BETTER_LOWER;
	if (head_is(phrase, TERM_GAIN))
		return has_term(phrase, TERM_HARM, DIMENSION_NONE) ? BETTER_UNKNOWN : BETTER_HIGHER;
	/* More allocations a second may be more waste or more work. */
	if (head_is(phrase, TERM_COST) && head->dimension == DIMENSION_SIZE &&
	    (head->traits & TRAIT_PART))
		return BETTER_UNKNOWN;
	/* "Mean/ms" is how a physicist writes a time. */
	if (counted->kind == TERM_CENTRE || counted->kind == TERM_EXTREME)
		return BETTER_UNKNOWN;
	bool is_counted = is_amount_of_work(counted) || str_ends_nocase(counted->text, "s");
	return is_counted || phrase->over->scale.power >= 0 ? BETTER_HIGHER : BETTER_UNKNOWN;
}

static Better better_of_unit(const Phrase *phrase)
{
	const Term *unit = phrase->unit;
	switch (unit->dimension) {
	case DIMENSION_TIME:
		/* tokens_per_gpu_second is no time. */
		if (phrase->has_divisor && is_amount_of_work(counted_term(phrase)) &&
		    !has_term(phrase, TERM_COST, DIMENSION_TIME))
			return BETTER_UNKNOWN;
		return head_is(phrase, TERM_GAIN) && phrase->head + 1 == unit ? BETTER_UNKNOWN
		                                                              : BETTER_LOWER;
	case DIMENSION_SIZE:
		if (head_is(phrase, TERM_GAIN))
			return BETTER_HIGHER;
		return phrase->traits & TRAIT_UNUSED ? BETTER_UNKNOWN : BETTER_LOWER;
	case DIMENSION_ENERGY:
	case DIMENSION_POWER:
		return BETTER_LOWER;
	case DIMENSION_PERCENT:
		return head_is(phrase, TERM_HARM) && ends_phrase(phrase, place_of(phrase, phrase->head))
		           ? BETTER_LOWER
		           : BETTER_UNKNOWN;
	default:
		return head_is(phrase, TERM_GAIN) ? BETTER_HIGHER : BETTER_UNKNOWN;
	}
}

static Better better_of_head(const Phrase *phrase)
{
	const Term *head = phrase->head;
	bool is_last = ends_phrase(phrase, place_of(phrase, head)), is_alone = phrase->terms.n == 1;
	if (head->kind == TERM_HARM)
		return is_last && !(is_alone && (head->traits & TRAIT_AMBIGUOUS)) ? BETTER_LOWER
		                                                                  : BETTER_UNKNOWN;
	if (has_term(phrase, TERM_PROPORTION, DIMENSION_NONE))
		return BETTER_UNKNOWN;
	if (head->kind == TERM_GAIN)
		return is_last || !str_eq_nocase(head->text, STR("ipc")) ? BETTER_HIGHER : BETTER_UNKNOWN;
	if (head->kind != TERM_COST ||
	    (head->dimension == DIMENSION_SIZE && phrase->traits & TRAIT_UNUSED))
		return BETTER_UNKNOWN;
	/* One "cycle" or "instruction" says which, not how many. */
	if (is_alone && head->dimension >= DIMENSION_CYCLES && !str_ends_nocase(head->text, "s"))
		return BETTER_UNKNOWN;
	return is_last || !(head->traits & TRAIT_AMBIGUOUS) ? BETTER_LOWER : BETTER_UNKNOWN;
}

/* Whether it is `word`, with nothing else but words such as "mean" and "total". */
static bool is_only(const Phrase *phrase, const char *word)
{
	size_t found = 0;
	for (size_t i = 0; i < phrase->terms.n; i++) {
		const Term *term = &phrase->terms.at[i];
		if (str_eq_nocase(term->text, str(word)))
			found++;
		else if (term->kind != TERM_CENTRE && !str_eq_nocase(term->text, STR("total")))
			return false;
	}
	return found == 1;
}

static Better better_of(const Phrase *phrase)
{
	if (is_only(phrase, "score") || is_only(phrase, "hz"))
		return BETTER_HIGHER;
	if (is_only(phrase, "macs"))
		return BETTER_EQUAL;
	bool is_about_metric =
	    head_is(phrase, TERM_ATTRIBUTE) && ((phrase->over && phrase->head > phrase->over) ||
	                                        (phrase->unit && phrase->head > phrase->unit));
	if (head_is(phrase, TERM_SETTING) || is_about_metric || names_moment(phrase) ||
	    names_time_until_harm(phrase))
		return BETTER_UNKNOWN;
	if (phrase->over && phrase->unit && phrase->unit->dimension == DIMENSION_PERCENT &&
	    phrase->unit > phrase->over)
		return BETTER_UNKNOWN;
	if (phrase->over)
		return better_of_rate(phrase);
	if (phrase->in_doubt)
		return BETTER_UNKNOWN;
	if (phrase->unit)
		return better_of_unit(phrase);
	return phrase->head ? better_of_head(phrase) : BETTER_UNKNOWN;
}

static MetricRange range_of(const Phrase *phrase, const Meaning *meaning)
{
	if (!meaning->better || (phrase->traits & TRAIT_SIGNED))
		return RANGE_ANY;
	if (phrase->over || head_is(phrase, TERM_GAIN))
		return RANGE_NOT_NEGATIVE;
	switch (meaning->dimension) {
	case DIMENSION_TIME:
	case DIMENSION_CYCLES:
	case DIMENSION_INSTRUCTIONS:
		return phrase->traits & TRAIT_PART ? RANGE_NOT_NEGATIVE : RANGE_POSITIVE;
	case DIMENSION_SIZE:
		return RANGE_NOT_NEGATIVE;
	default:
		return RANGE_ANY;
	}
}

/* Units become their dimensions in the key, and what was taken out goes into the scale. */
static void make_key(const Phrase *phrase, Meaning *meaning)
{
	Buf key = {0};
	const Term *counted = phrase->over ? counted_term(phrase) : NULL;
	for (size_t i = 0; i < phrase->terms.n; i++) {
		const Term *term = &phrase->terms.at[i];
		if (term->kind == TERM_PER)
			continue;
		buf_char(&key, phrase->is_divisor[i] ? '/' : ' ');
		if (term == phrase->unit || (term == phrase->over && term->kind == TERM_UNIT))
			buf_printf(&key, "<%d>", term->dimension);
		else if (term == counted && term->kind == TERM_WORK)
			buf_puts(&key, term->name);
		else
			buf_add_lower(&key, term->text);
		if (term == phrase->over && term->kind == TERM_UNIT)
			meaning->scale = unit_scale_over(meaning->scale, term->scale);
		else if (term == phrase->unit || (term == counted && term->kind == TERM_WORK))
			meaning->scale = unit_scale_times(
			    meaning->scale, phrase->over ? term_scale_in_rate(term) : term->scale);
	}
	meaning->key = str(buf_keep(&key));
}

static Meaning work_out(Str name)
{
	Meaning meaning = {.scale = POWER_OF_TEN(0)};
	Phrase phrase = {0};
	if (terms_split(&phrase.terms, name)) {
		mark_divisors(&phrase);
		find_head_and_unit(&phrase);
		meaning.is_spread = names_spread(&phrase);
		meaning.better = meaning.is_spread ? BETTER_UNKNOWN : better_of(&phrase);
	}
	meaning.has_unit = phrase.unit != NULL;
	if (phrase.unit && !phrase.over)
		meaning.unit_text = phrase.unit->text;
	meaning.is_harm = head_is(&phrase, TERM_HARM);
	if (phrase.unit)
		meaning.dimension = phrase.unit->dimension;
	else if (head_is(&phrase, TERM_COST))
		meaning.dimension = phrase.head->dimension;
	meaning.per = phrase.over ? phrase.over->dimension : DIMENSION_NONE;
	meaning.range = range_of(&phrase, &meaning);
	if (phrase.unit || phrase.over) {
		make_key(&phrase, &meaning);
	} else {
		Buf key = {0};
		buf_add_lower(&key, name);
		meaning.key = str(buf_keep(&key));
	}
	return meaning;
}

const Meaning *meaning_of(Str name)
{
	static Map names;
	static VEC(const Meaning *) meanings;
	name = str_trim(name);
	size_t number = map_intern(&names, name);
	if (number == meanings.n) {
		Meaning *meaning = keep_alloc(sizeof *meaning);
		*meaning = work_out(names.keys.at[number]);
		PUSH(meanings, meaning);
	}
	return meanings.at[number];
}
