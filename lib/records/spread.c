/* Fields that are known by their neighbours: a spread stands beside what it is the spread of. */
#include "base/map.h"
#include "units/grammar.h"

/* The quantities of the last shape that was asked about, so that a wide record is searched once. */
static struct {
	uint64_t shape;
	Map keys;
	Sizes fields; /* the first with each key */
} last;

const Field *record_find_quantity(const Record *record, Str name)
{
	if (!record->shape || last.shape != record->shape) {
		last.shape = record->shape;
		map_release(&last.keys);
		last.fields.n = 0;
		for (size_t i = 0; i < record->fields.n; i++)
			if (map_intern(&last.keys, meaning_of(record->fields.at[i].name)->key) == last.fields.n)
				PUSH(last.fields, i);
	}
	size_t number = map_find(&last.keys, meaning_of(name)->key);
	return number == NOT_FOUND ? NULL : &record->fields.at[last.fields.at[number]];
}

/* Whether the record has the field that `name` would be with `word` in the place of `term`. */
static bool has_sibling(const Record *record, Str name, const Term *term, const char *word)
{
	Str before = str_between(name.p, term->text.p);
	Str after = str_between(str_end(term->text), str_end(name));
	if (!*word && before.n && !is_alnum(before.p[before.n - 1]))
		before.n--;
	else if (!*word && after.n && !is_alnum(*after.p))
		after = str_skip(after, 1);
	Buf sibling = {0};
	buf_printf(&sibling, "%.*s%s%.*s", STR_ARG(before), word, STR_ARG(after));
	bool found = sibling.n && record_find_quantity(record, buf_str(&sibling));
	buf_release(&sibling);
	return found;
}

static bool has_any_sibling(const Record *record, Str name, const Term *term, Words words)
{
	for (; *words; words++)
		if (has_sibling(record, name, term, *words))
			return true;
	return false;
}

bool metric_is_spread(const Record *record, Str name)
{
	const Meaning *meaning = meaning_of(name);
	Terms terms;
	if (meaning->is_spread || !terms_split(&terms, name))
		return meaning->is_spread;
	for (size_t i = 0; i < terms.n; i++) {
		const Term *term = &terms.at[i];
		bool is_error = is_one_of(term->text, WORDS("error", "err"));
		bool is_median = str_eq_nocase(term->text, STR("median"));
		if (!is_error && !is_median && term->kind != TERM_EXTREME && term->kind != TERM_SPREAD)
			continue;
		/* max_rss_kb is a peak, and mean_error an accuracy, whatever stands beside them. */
		if (is_error && i && (term[-1].kind == TERM_CENTRE || term[-1].kind == TERM_EXTREME))
			continue;
		if (i && (!is_median || i + 1 == terms.n) && has_sibling(record, name, term, ""))
			return true;
		bool is_peak = !is_error && (meaning->is_harm ||
		                             (meaning->dimension == DIMENSION_SIZE && !meaning->per));
		if (!is_median && !is_peak &&
		    has_any_sibling(record, name, term, WORDS("mean", "avg", "average", "median")))
			return true;
		if (is_error && !i && has_any_sibling(record, name, term, WORDS("time", "score")))
			return true;
	}
	return false;
}
