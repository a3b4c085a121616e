/* Cuts a name into words, and does the arithmetic of scales. */
#include "base/number.h"
#include "units/vocabulary.h"

double unit_scale_apply(UnitScale scale, double value)
{
	return (scale.power ? number_shift(value, scale.power) : value) * scale.times / scale.over;
}

UnitScale unit_scale_times(UnitScale a, UnitScale b)
{
	UnitScale product = {a.power + b.power, a.times * b.times, a.over * b.over};
	return product.times == product.over ? POWER_OF_TEN(product.power) : product;
}

UnitScale unit_scale_over(UnitScale a, UnitScale b)
{
	return unit_scale_times(a, (UnitScale){-b.power, b.over, b.times});
}

bool unit_scale_is_one(UnitScale scale)
{
	return !scale.power && scale.times == scale.over;
}

static bool is_word_byte(char c)
{
	return is_alnum(c) || !is_ascii(c);
}

/* The "Time" of "GPUTime" is a word, but the "Flops" of "GFlops" is none. */
static bool follows_acronym(Str run, size_t at)
{
	if (at < 2 || at + 1 == run.n || !is_capital(run.p[at - 2]) || !is_capital(run.p[at - 1]) ||
	    !is_capital(run.p[at]) || is_capital(run.p[at + 1]))
		return false;
	TermKind kind = term_of(str_skip(run, at)).kind;
	return kind == TERM_COST || kind == TERM_GAIN || kind == TERM_HARM;
}

/* A capital after a small letter starts a word, unless all that is left is one, as "MiB" is. */
static Str first_word(Str text)
{
	Str run = str_span(text, is_word_byte);
	for (size_t at = 1; at < run.n; at++)
		if ((is_capital(run.p[at]) && is_letter(run.p[at - 1]) && !is_capital(run.p[at - 1])) ||
		    follows_acronym(run, at))
			return term_of(run).name ? run : (Str){run.p, at};
	return run;
}

bool terms_split(Terms *terms, Str text)
{
	/* A slash with nothing after it divides nothing: cpu_core/cycles/ is the name of a counter. */
	bool slash_divides = !str_ends(text, "/");
	terms->n = terms->traits = terms->kinds = 0;
	while (text.n) {
		bool is_sign = (*text.p == '/' && slash_divides) || *text.p == '%';
		Str word = is_sign ? (Str){text.p, 1} : first_word(text);
		if (word.n && terms->n == MAX_TERMS)
			return false;
		if (word.n) {
			/* Letter case tells megasamples from milliseconds. */
			terms->at[terms->n] = term_of(str_starts(text, "MS/s") ? STR("msamples") : word);
			terms->traits |= terms->at[terms->n].traits;
			terms->kinds |= 1U << terms->at[terms->n].kind;
			terms->at[terms->n++].text = word;
		}
		text = str_skip(text, word.n ? word.n : 1);
	}
	return true;
}

bool has_word(const Terms *terms, Words words)
{
	for (size_t i = 0; i < terms->n; i++)
		if (is_one_of(terms->at[i].text, words))
			return true;
	return false;
}
