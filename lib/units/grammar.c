/*
 * A name is read as English is. The word after each "per" is a divisor; over time, cycles or energy
 * the whole is a rate. Of the other words, a unit decides if there is one, and else the last word
 * that names a cost, a harm or a gain: memory_bandwidth is a bandwidth. Whatever reads both ways
 * has no direction.
 */
#include "units/grammar.h"

#include "base/map.h"
#include "base/number.h"
#include "units/phrase.h"

/* As "Std. Err.", "Margin of error", "CI low" and "95% CI" do. */
static bool spells_out_spread(const Phrase *phrase, size_t at)
{
	const Term *term = &phrase->terms.at[at];
	Term next = at + 1 < phrase->terms.n ? term[1] : (Term){0};
	if (is_one_of(term->text, WORDS("std", "standard")))
		return is_one_of(next.text, WORDS("dev", "deviation", "err", "error"));
	if (is_one_of(term->text, WORDS("ci", "ci95", "ci99", "cv")))
		return next.kind == TERM_EXTREME || next.dimension == DIMENSION_PERCENT ||
		       (at && term[-1].dimension == DIMENSION_PERCENT);
	return is_one_of(term->text, WORDS("stddev", "stdev")) ||
	       (str_eq_nocase(term->text, STR("margin")) && str_eq_nocase(next.text, STR("of")));
}

/* time_us_sd, stddev_ms and time_std are; range_query_ms and max_error are not. */
static bool names_spread(const Phrase *phrase)
{
	for (size_t i = 0; i < phrase->terms.n; i++) {
		const Term *term = &phrase->terms.at[i];
		bool follows_quantity =
		    (phrase->unit && phrase->unit < term) || (phrase->over && phrase->over < term);
		bool follows_score = i && str_eq_nocase(term[-1].text, STR("score"));
		if ((follows_score || (follows_quantity && i + 1 == phrase->terms.n)) &&
		    is_one_of(term->text, WORDS("error", "err")))
			return true;
		if (spells_out_spread(phrase, i))
			return true;
		if (term->kind == TERM_SPREAD && ends_phrase(phrase, i) &&
		    (!(term->traits & TRAIT_AMBIGUOUS) || phrase->terms.n == 1 || follows_quantity ||
		     (phrase->head && phrase->head < term)))
			return true;
	}
	return false;
}

/* start_time is a moment, but cold_start_time and end_to_end_time are spans. */
static bool names_moment(const Phrase *phrase)
{
	size_t at = head_is(phrase, TERM_COST) ? term_place(phrase, phrase->head) : 0;
	if (!at || !(phrase->head[-1].traits & TRAIT_MOMENT) ||
	    !is_one_of(phrase->head->text, WORDS("time", "cycle")))
		return false;
	return at == 1 || (!phrase->unit &&
	                   !is_one_of(phrase->head[-2].text, WORDS("cold", "warm", "hot", "to", "2")));
}

/* As in time_between_failures. */
static bool names_time_until_harm(const Phrase *phrase)
{
	return head_is(phrase, TERM_HARM) && term_place(phrase, phrase->head) > 0 &&
	       is_one_of(phrase->head[-1].text, WORDS("between", "to", "until", "without"));
}

/* From a data sheet or a simulator's settings: theoretical_gflops, device_peak_bw_gbps. */
static bool names_specification(const Phrase *phrase)
{
	return (phrase->traits & TRAIT_GIVEN) || (has_word(&phrase->terms, WORDS("device")) &&
	                                          (has_word(&phrase->terms, WORDS("memsize")) ||
	                                           (has_word(&phrase->terms, WORDS("peak")) &&
	                                            has_term(phrase, TERM_GAIN, DIMENSION_NONE))));
}

static Better better_of_rate(const Phrase *phrase)
{
	const Term *counted = counted_term(phrase), *head = phrase->head;
	/* A simulation's speed is the time that it covers in a day: ns/day. */
	if (counted->kind == TERM_UNIT && counted->dimension == DIMENSION_TIME &&
	    str_eq_nocase(phrase->over->text, STR("day")) && !head_is(phrase, TERM_COST) &&
	    !head_is(phrase, TERM_HARM))
		return counted->scale.power < 0 ? BETTER_HIGHER : BETTER_UNKNOWN;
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

/* "4 KB" is what a run was given, and a server that transfers more in its time is no worse. */
static bool names_amount(const Phrase *phrase)
{
	if (phrase->terms.n == 2 && number_is_integer(phrase->terms.at[0].text))
		return true;
	bool is_traffic = has_word(&phrase->terms, WORDS("data")) &&
	                  has_word(&phrase->terms, WORDS("read", "sent", "received"));
	return !head_is(phrase, TERM_COST) && !phrase->has_divisor &&
	       (is_traffic || has_word(&phrase->terms, WORDS("transfer", "transferred", "processed")));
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
		/* "Bandwidth used (MB)" is an amount of traffic. */
		if (head_is(phrase, TERM_GAIN))
			return has_word(&phrase->terms, WORDS("used", "usage", "consumed", "consumption"))
			           ? BETTER_UNKNOWN
			           : BETTER_HIGHER;
		if (phrase->traits & TRAIT_UNUSED || names_amount(phrase))
			return BETTER_UNKNOWN;
		return BETTER_LOWER;
	case DIMENSION_ENERGY:
	case DIMENSION_POWER:
		return BETTER_LOWER;
	case DIMENSION_PERCENT:
		return head_is(phrase, TERM_HARM) && ends_phrase(phrase, term_place(phrase, phrase->head))
		           ? BETTER_LOWER
		           : BETTER_UNKNOWN;
	default:
		return head_is(phrase, TERM_GAIN) ? BETTER_HIGHER : BETTER_UNKNOWN;
	}
}

static Better better_of_head(const Phrase *phrase)
{
	const Term *head = phrase->head;
	bool is_last = ends_phrase(phrase, term_place(phrase, head)), is_alone = phrase->terms.n == 1;
	if (head->kind == TERM_HARM)
		return is_last && !(is_alone && (head->traits & TRAIT_AMBIGUOUS)) ? BETTER_LOWER
		                                                                  : BETTER_UNKNOWN;
	/* A count of heaps is no amount of memory, nor one of latencies a time. */
	bool is_count = str_eq_nocase(phrase->terms.at[phrase->terms.n - 1].text, STR("count")) &&
	                !(head->traits & TRAIT_PART) && head->dimension < DIMENSION_CYCLES;
	if (is_count || has_term(phrase, TERM_PROPORTION, DIMENSION_NONE))
		return BETTER_UNKNOWN;
	/* latency_1000_qps is measured at that rate. */
	if ((head->traits & TRAIT_RATE) && term_place(phrase, head) && is_digit(*head[-1].text.p) &&
	    has_term(phrase, TERM_COST, DIMENSION_TIME))
		return BETTER_LOWER;
	if (has_word(&phrase->terms, WORDS("inverse", "reciprocal")) && head->kind == TERM_GAIN)
		return BETTER_LOWER;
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

/* The size of what was built or packed, with no unit: "compressed_size". */
static bool names_product_size(const Phrase *phrase)
{
	return phrase->terms.n == 2 && str_eq_nocase(phrase->terms.at[1].text, STR("size")) &&
	       is_one_of(phrase->terms.at[0].text, WORDS("compressed", "gzip", "gzipped", "minified",
	                                                 "binary", "bundle", "executable", "code"));
}

/* t_total and t_sort are times, but t_stat is a statistic, and t_s may be tokens a second. */
static bool names_time_by_symbol(const Phrase *phrase)
{
	const Term *terms = phrase->terms.at;
	return phrase->terms.n > 1 && str_is(terms[0].text, "t") && terms[1].text.n > 1 &&
	       !phrase->head && !phrase->has_divisor && !(phrase->traits & TRAIT_MOMENT) &&
	       !has_word(&phrase->terms, WORDS("stat", "statistic", "value", "val", "test", "crit"));
}

/* Recall is one, but time_to_recall and recall_drop are not. A bare "accuracy" may be an error, and
 * F1 a function, so such words need to be a share or a score. */
static bool names_merit(const Phrase *phrase)
{
	const Term *merit = NULL, *head = phrase->head;
	unsigned others = 0;
	for (const Term *term = phrase->terms.at; term < phrase->terms.at + phrase->terms.n; term++) {
		if (term->traits & TRAIT_MERIT)
			merit = term;
		else
			others |= 1U << term->kind;
	}
	if (!merit || phrase->has_divisor ||
	    (phrase->unit && phrase->unit->dimension != DIMENSION_PERCENT) ||
	    (head && head > merit && !str_eq_nocase(head->text, STR("score"))) ||
	    (others & (1U << TERM_SPREAD | 1U << TERM_SETTING)) ||
	    (phrase->traits & (TRAIT_GIVEN | TRAIT_SIGNED)) ||
	    has_word(&phrase->terms, WORDS("false", "non", "attack", "target")) ||
	    str_is(phrase->terms.at->text, "1"))
		return false;
	bool is_percentage = has_term(phrase, TERM_UNIT, DIMENSION_PERCENT);
	bool has_cost = others & (1U << TERM_COST | 1U << TERM_HARM);
	if (str_eq_nocase(merit->text, STR("reduction")))
		return is_percentage && has_cost && !(others & 1U << TERM_GAIN);
	if (has_cost || others & 1U << TERM_GAIN)
		return is_percentage && merit->kind != TERM_OTHER;
	return !(merit->traits & TRAIT_AMBIGUOUS) || is_percentage ||
	       has_word(&phrase->terms,
	                WORDS("rate", "score", "macro", "micro", "top", "top1", "top5"));
}

static Better better_of(const Phrase *phrase)
{
	if (is_only(phrase, "score") || is_only(phrase, "hz") || is_only(phrase, "ips") ||
	    names_merit(phrase))
		return BETTER_HIGHER;
	if (is_only(phrase, "macs"))
		return BETTER_EQUAL;
	if (phrase->terms.n > 1 && is_one_of(phrase->terms.at[0].text, WORDS("param", "parameter")) &&
	    phrase->unit && phrase->unit->dimension == DIMENSION_SIZE &&
	    !has_term(phrase, TERM_COST, DIMENSION_SIZE))
		return BETTER_UNKNOWN;
	bool is_about_metric =
	    head_is(phrase, TERM_ATTRIBUTE) && ((phrase->over && phrase->head > phrase->over) ||
	                                        (phrase->unit && phrase->head > phrase->unit));
	if (head_is(phrase, TERM_SETTING) ||
	    (!phrase->unit && has_word(&phrase->terms, WORDS("speedup"))) || is_about_metric ||
	    names_moment(phrase) || names_time_until_harm(phrase) || names_specification(phrase))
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
	if (names_product_size(phrase) || names_time_by_symbol(phrase))
		return BETTER_LOWER;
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
	if (phrase_read(&phrase, name)) {
		meaning.is_spread = names_spread(&phrase);
		meaning.better = meaning.is_spread ? BETTER_UNKNOWN : better_of(&phrase);
	}
	meaning.has_unit = phrase.unit != NULL;
	if (phrase.unit && !phrase.over)
		meaning.unit_text = phrase.unit->text;
	meaning.is_proportion = phrase.terms.kinds & 1U << TERM_PROPORTION;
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
