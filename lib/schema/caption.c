/*
 * A wrong direction would pass a regression, so only set phrases count, and text that points two
 * ways says nothing.
 */
#include "schema/caption.h"

enum {
	MAX_SUBJECT_WORDS = 3,  /* "Peak memory usage" */
	MAX_TITLE_WORDS = 8,    /* in longer text, "time" or "throughput" may mean anything */
	MAX_CAPTION_WORDS = 80, /* a longer paragraph is no caption */
};

static const Words lower_words = WORDS("lower", "less", "smaller", "shorter", "fewer");
static const Words higher_words = WORDS("higher", "more", "bigger", "larger", "greater");
/* Numbers of these kinds are in no unit that the text may name. */
static const Words other_subjects =
    WORDS("accuracy", "ratio", "ratios", "speedup", "speedups", "relative", "normalized",
          "normalised", "quality", "perplexity", "percent", "percentage", "score", "scores",
          "timeout", "timeouts", "limit", "limits", "budget");
/* One of these tells "times in seconds" from "installs in seconds". */
static const Words measuring_words =
    WORDS("time", "times", "timing", "timings", "runtime", "latency", "latencies", "duration",
          "speed", "throughput", "bandwidth", "memory", "size", "sizes", "measured", "measures",
          "measurements", "numbers", "values", "results", "figures", "average", "mean", "median",
          "unit", "units", "table", "reported");

typedef struct {
	Str at[MAX_CAPTION_WORDS];
	bool in_brackets[MAX_CAPTION_WORDS];
	size_t n;
} Sentence;

static bool is_punctuation(char c)
{
	return c && strchr("()[]*.,:;!?\"'=", c);
}

/* False if the text is too long. */
static bool split_words(Sentence *sentence, Str text)
{
	for (sentence->n = 0; text.n;) {
		Str word = str_cut(&text, ' ');
		bool in_brackets = str_starts(word, "(") || str_starts(word, "[");
		while (word.n && is_punctuation(*word.p))
			word = str_skip(word, 1);
		while (word.n && is_punctuation(word.p[word.n - 1]))
			word.n--;
		if (!word.n)
			continue;
		if (sentence->n == MAX_CAPTION_WORDS)
			return false;
		sentence->in_brackets[sentence->n] = in_brackets;
		sentence->at[sentence->n++] = word;
	}
	return true;
}

/* Empty past either end. */
static Str word_at(const Sentence *sentence, size_t at)
{
	return at < sentence->n ? sentence->at[at] : STR("");
}

static bool says_one_of(const Sentence *sentence, Words words)
{
	for (size_t i = 0; i < sentence->n; i++)
		if (is_one_of(sentence->at[i], words))
			return true;
	return false;
}

static Better better_of_comparative(Str word)
{
	if (is_one_of(word, lower_words))
		return BETTER_LOWER;
	return is_one_of(word, higher_words) ? BETTER_HIGHER : BETTER_UNKNOWN;
}

/* "lower is better", "higher numbers are better", "the lower the better", "lower=better". */
static Caption saying_at(const Sentence *sentence, size_t at)
{
	Str rest = sentence->at[at];
	Better better = better_of_comparative(str_cut(&rest, '='));
	size_t last = at;
	if (better && !rest.n) {
		Words links = WORDS("is", "are", "the", "means");
		if (is_one_of(word_at(sentence, at + 1), links))
			last = at + 2;
		else
			last = is_one_of(word_at(sentence, at + 2), links) ? at + 3 : at + 1;
		rest = word_at(sentence, last);
	}
	if (!better || !str_eq_nocase(rest, STR("better")))
		return (Caption){0};
	return (Caption){better, .words = str_between(sentence->at[at].p, str_end(rest))};
}

/* Prose has "w/o", "in h" and "in GHz", which state no unit of a result. */
static bool is_doubtful_unit(Str words, const Unit *unit)
{
	if (unit->is_rate && unit->has_divisor)
		return !str_ends(str(unit->base), "_per_sec");
	bool is_cost = unit->dimension == DIMENSION_TIME || unit->dimension == DIMENSION_SIZE ||
	               unit->dimension == DIMENSION_CYCLES;
	return !(is_cost || unit->is_rate) || (term_of(str_cut(&words, '/')).traits & TRAIT_AMBIGUOUS);
}

/* "in ms", "(seconds)", "requests per second", but not the "5 ms" of some one result. */
static Caption unit_at(const Sentence *sentence, size_t at)
{
	Str words = sentence->at[at], before = word_at(sentence, at - 1);
	if (str_eq_nocase(word_at(sentence, at + 1), STR("per")) && at + 2 < sentence->n)
		words = str_between(words.p, str_end(sentence->at[at + 2]));
	bool is_announced =
	    sentence->in_brackets[at] || is_one_of(before, WORDS("in", "are", "unit", "units"));
	bool has_divisor = str_find(words, "/") || str_find(words, " ");
	bool follows_number = before.n && !sentence->in_brackets[at] &&
	                      (is_digit(*before.p) || *before.p == '~' || magnitude_of(before));
	Unit unit;
	bool is_title = sentence->n <= MAX_TITLE_WORDS;
	if (!(is_announced || (has_divisor && is_title)) || follows_number || str_is(words, "second") ||
	    !unit_parse(&unit, words))
		return (Caption){0};
	Better better = better_in_unit(&unit);
	if (is_doubtful_unit(words, &unit) || !better)
		return (Caption){0};
	return (Caption){better, .unit = words, .words = words};
}

/* A title that ends in what was measured: "Latency", "Build times", "Memory usage". */
static Better better_of_title(const Sentence *sentence)
{
	size_t last = sentence->n - 1;
	if (is_one_of(word_at(sentence, last), WORDS("usage", "use", "consumption")))
		last--;
	Term term = term_of(word_at(sentence, last));
	if (term.kind == TERM_GAIN)
		return BETTER_HIGHER;
	bool is_cost = term.kind == TERM_COST && !(term.traits & TRAIT_PART) &&
	               (term.dimension == DIMENSION_TIME || last + 1 < sentence->n);
	return is_cost ? BETTER_LOWER : BETTER_UNKNOWN;
}

/* Joins what `find` makes of each word. */
static Caption gather(const Sentence *sentence, Caption (*find)(const Sentence *, size_t))
{
	Caption all = {0};
	for (size_t i = 0; i < sentence->n; i++) {
		Caption one = find(sentence, i);
		if (one.better && all.better && one.better != all.better)
			return (Caption){.is_unclear = true};
		if (one.better && !all.better)
			all = one;
		else if (one.better && !str_eq_nocase(one.unit, all.unit))
			all.unit.n = 0;
	}
	return all;
}

/* As in "Time saved (ms)", "Errors per second" and "Throughput (MB)". */
static bool turns_meaning(const Sentence *sentence, Better better)
{
	for (size_t i = 0; i < sentence->n; i++) {
		Term term = term_of(sentence->at[i]);
		bool is_cost = term.kind == TERM_HARM || term.kind == TERM_COST;
		if (term.kind == TERM_SETTING || (term.traits & TRAIT_UNUSED) ||
		    (is_cost && better == BETTER_HIGHER && term.traits & TRAIT_PART) ||
		    (term.kind == TERM_GAIN && better == BETTER_LOWER))
			return true;
	}
	return false;
}

Better caption_says(Str text)
{
	Sentence sentence;
	return split_words(&sentence, text) ? gather(&sentence, saying_at).better : BETTER_UNKNOWN;
}

Caption caption_read(Str text)
{
	Sentence sentence;
	if (!split_words(&sentence, text))
		return (Caption){0};
	bool is_title = sentence.n <= MAX_TITLE_WORDS;
	Caption saying = gather(&sentence, saying_at), found = {0};
	if (is_title || says_one_of(&sentence, measuring_words))
		found = gather(&sentence, unit_at);
	if (!found.better && sentence.n <= MAX_SUBJECT_WORDS)
		found = (Caption){better_of_title(&sentence), .is_hint = true, .words = text};
	if ((is_title && turns_meaning(&sentence, found.better)) ||
	    ((is_title || found.better) && says_one_of(&sentence, other_subjects)))
		found = (Caption){.is_unclear = true};
	/* The author's own word outranks a unit. */
	found.is_hint &= !saying.better;
	return saying.is_unclear || (saying.better && saying.better != found.better) ? saying : found;
}
