/* Fields that are known by their neighbours: a spread stands beside what it is the spread of. */
#include "base/map.h"
#include "records/metric.h"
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

/* The word that says what a spread is of: the "latency" of latency_ms_sd. Empty for stddev_ms. */
static Str subject_of(const Terms *terms)
{
	for (const Term *term = terms->at; term < terms->at + terms->n; term++)
		if (term->kind != TERM_SPREAD && term->kind != TERM_UNIT && term->kind != TERM_FILLER &&
		    term->kind != TERM_PER && term->kind != TERM_EXTREME &&
		    !is_one_of(term->text, WORDS("standard", "of", "error", "err", "95", "99")))
			return term->text;
	return STR("");
}

/* The words of the fields that are no spreads, for the last shape that was asked about. */
static struct {
	uint64_t shape;
	Map words;
	bool has_metric;
} subjects;

static Str in_lower_case(Str word)
{
	static Buf lower;
	lower.n = 0;
	buf_add_lower(&lower, word);
	return buf_str(&lower);
}

static void find_subjects(const Record *record)
{
	subjects.shape = record->shape;
	subjects.has_metric = false;
	map_release(&subjects.words);
	for (size_t i = 0; i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		Terms terms;
		if (meaning_of(name)->is_spread || !terms_split(&terms, name))
			continue;
		subjects.has_metric |= meaning_of(name)->better || term_of(name).kind == TERM_CENTRE;
		for (size_t j = 0; j < terms.n; j++)
			map_intern(&subjects.words, in_lower_case(terms.at[j].text));
	}
}

static bool has_subject(const Record *record, const Terms *terms)
{
	if (!record->shape || subjects.shape != record->shape)
		find_subjects(record);
	Str subject = in_lower_case(subject_of(terms));
	return subject.n ? map_find(&subjects.words, subject) != NOT_FOUND : subjects.has_metric;
}

bool metric_is_spread(const Record *record, Str name)
{
	const Meaning *meaning = meaning_of(name);
	Terms terms;
	if (!terms_split(&terms, name))
		return false;
	if (meaning->is_spread)
		return has_subject(record, &terms);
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
		if ((is_error || term->kind == TERM_SPREAD) && !i &&
		    has_any_sibling(record, name, term, WORDS("time", "latency", "score")))
			return true;
	}
	return false;
}
