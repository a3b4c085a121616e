/*
 * Nearly all of a log is of no interest, so it is not even cut into lines. Each four bytes are
 * hashed into a table of the patterns' openings, and only where one is found is a pattern tried.
 */
#include "search.h"

#include <stdint.h>

#include "base/ansi.h"
#include "base/number.h"
#include "base/utf8.h"
#include "io/source.h"
#include "text/numeral.h"

enum { TABLE_BITS = 15, MAX_LINE = 1 << 20, OVERLAP = 1024, MAX_BEFORE = 1024, MAX_SKIP = 200 };

/* Rules with the same hash form a chain; numbers are one more than the place in `rules`. */
static uint8_t first_rule[1 << TABLE_BITS], next_rule[UINT8_MAX];

typedef struct {
	const Listener *listener;
	Buf plain;
	bool at_end;
} Search;

/* The first four bytes, with the bit that tells capitals from small letters set in each. */
static inline uint32_t opening(const char *p)
{
	uint32_t bytes;
	memcpy(&bytes, p, sizeof bytes);
	return bytes | 0x20202020U;
}

/* Fibonacci hashing. */
static inline size_t hash_opening(const char *p)
{
	return (uint32_t)(opening(p) * 0x9e3779b1U) >> (32 - TABLE_BITS);
}

static void build_table(void)
{
	if (first_rule[hash_opening(rules[0].pattern)])
		return;
	for (size_t i = rule_count; i--;) {
		uint8_t *first = &first_rule[hash_opening(rules[i].pattern)];
		next_rule[i] = *first;
		*first = (uint8_t)(i + 1);
	}
}

static bool is_line_end(char c)
{
	return c == '\n' || c == '\r';
}

/* "1,234", "0.5" or "1e-3"; "inf" and "nan" give an empty number. */
static bool take_number(Str *text, Number *number)
{
	Str rest = *text;
	*number = (Number){0};
	str_take(&rest, "-");
	if (str_starts_nocase(rest, "inf") || str_starts_nocase(rest, "nan")) {
		*text = str_skip(rest, strlen("inf"));
		return true;
	}
	for (; rest.n; rest = str_skip(rest, 1)) {
		bool digit_follows = rest.n > 1 && is_digit(rest.p[1]);
		if (to_lower(*rest.p) == 'e' && rest.n > 2 && (rest.p[1] == '-' || rest.p[1] == '+') &&
		    is_digit(rest.p[2]))
			rest = str_skip(rest, 1);
		else if (!is_digit(*rest.p) && !(digit_follows && *rest.p && strchr(".,eE", *rest.p)))
			break;
	}
	Str digits = str_between(text->p, rest.p);
	while (digits.n > 1 && *digits.p == '0' && is_digit(digits.p[1]))
		digits = str_skip(digits, 1);
	Buf json = {0};
	bool found = written_number(&json, digits, DECIMAL_POINT) && json.n < NUMBER_TEXT;
	if (found) {
		memcpy(number->json, json.p, json.n);
		*text = rest;
	}
	buf_release(&json);
	return found;
}

static Str skip_blanks(Str text)
{
	while (text.n && (*text.p == ' ' || *text.p == '\t'))
		text = str_skip(text, 1);
	return text;
}

/* Whether what follows the digits leaves no doubt that they were the whole count. */
static bool ends_count(Str rest)
{
	if (rest.n && *rest.p && strchr(",.;)|", *rest.p))
		return rest.n == 1 || !is_digit(rest.p[1]);
	Str next = skip_blanks(rest);
	if (!next.n || is_line_end(*next.p))
		return true;
	if (next.n == rest.n || is_digit(*next.p))
		return false;
	Str word = {next.p, 0};
	while (word.n < next.n && is_letter(word.p[word.n]))
		word.n++;
	return !is_one_of(word, WORDS("k", "m", "g", "kcycles", "mcycles", "thousand", "million"));
}

bool take_count(Str *text, Number *number)
{
	Str digits = *text;
	str_take(&digits, "-");
	if (!digits.n || !is_digit(*digits.p))
		return false;
	if (take_number(text, number) && number_is_integer(str(number->json)) && ends_count(*text))
		return true;
	*number = (Number){.garbled = true};
	for (size_t i = 0; i < MAX_SKIP && text->n && !is_space(*text->p) && !str_starts(*text, ", ");
	     i++)
		*text = str_skip(*text, 1);
	return true;
}

static Str take_name(Str *text)
{
	Str name = {text->p, 0};
	while (name.n < text->n && name.n < MAX_BEFORE && !is_line_end(name.p[name.n]) &&
	       !(name.p[name.n] == ':' && is_space(name.p[name.n + 1])))
		name.n++;
	*text = str_skip(*text, name.n);
	return name;
}

/* A shell puts the command after "Killed", behind several blanks, or the signal behind a colon. */
static bool ends_message(Str rest)
{
	Str next = skip_blanks(rest);
	return !next.n || is_line_end(*next.p) || rest.n - next.n > 1 || *rest.p == ':';
}

static bool is_of_any_case(const LinePattern *rule)
{
	return rule->meaning == FAILED || rule->meaning == CRASHED;
}

/* Returns where the match ends, or NULL. */
static const char *match(const char *pattern, Str text, Hit *hit, size_t captured)
{
	bool any_case = is_of_any_case(hit->rule);
	for (; *pattern; pattern++) {
		if (is_letter(*pattern) && text.n && *text.p == *pattern) {
			text = str_skip(text, 1); /* the commonest step comes first, for speed */
			continue;
		}
		if (*pattern == ' ') {
			text = skip_blanks(text);
		} else if (*pattern == '#' || *pattern == '~') {
			if (!(*pattern == '#' ? take_count : take_number)(&text, &hit->numbers[captured++]))
				return NULL;
		} else if (*pattern == '@') {
			hit->word = take_name(&text);
		} else if (*pattern == '$') {
			return ends_message(text) ? text.p : NULL;
		} else if (*pattern == '*') {
			const char *end = NULL;
			for (size_t skip = 0;
			     !end && skip < text.n && skip < MAX_SKIP && !is_line_end(text.p[skip]); skip++)
				end = match(pattern + 1, str_skip(text, skip), hit, captured);
			return end;
		} else if (text.n &&
		           (any_case ? to_lower(*text.p) == to_lower(*pattern) : *text.p == *pattern)) {
			text = str_skip(text, 1);
		} else {
			return NULL;
		}
	}
	return text.p;
}

static void try_rules(const Search *search, Str text, const char *at, bool coloured)
{
	Hit hit;
	for (size_t number = first_rule[hash_opening(at)]; number; number = next_rule[number - 1]) {
		hit.rule = &rules[number - 1];
		if (opening(hit.rule->pattern) != opening(at) ||
		    (*hit.rule->pattern != *at && !is_of_any_case(hit.rule)))
			continue;
		const char *end = match(hit.rule->pattern, str_between(at, str_end(text)), &hit, 0),
		           *start = at;
		if (!end)
			continue;
		while (start > text.p && at - start < MAX_BEFORE && !is_line_end(start[-1]))
			start--;
		hit.before = str_between(start, at);
		hit.text = str_between(at, end);
		hit.coloured = coloured;
		Str pattern = str(hit.rule->pattern);
		hit.cut_off = search->at_end && (str_ends(pattern, "#") || str_ends(pattern, "~")) &&
		              str_end(text) - end < 2 && !is_space(*end);
		search->listener->on_hit(&hit, search->listener->context);
	}
}

/* Matches must start before `limit`, and may run on to the end of `text`. */
static void search_plain(const Search *search, Str text, size_t limit, bool coloured)
{
	enum { STRIDE = 8 };
	for (const char *p = text.p, *end = text.p + limit; p < end; p += STRIDE) {
		/* One branch for eight places; the padding after the text makes that safe. */
		if (!(first_rule[hash_opening(p)] | first_rule[hash_opening(p + 1)] |
		      first_rule[hash_opening(p + 2)] | first_rule[hash_opening(p + 3)] |
		      first_rule[hash_opening(p + 4)] | first_rule[hash_opening(p + 5)] |
		      first_rule[hash_opening(p + 6)] | first_rule[hash_opening(p + 7)]))
			continue;
		for (const char *at = p; at < p + STRIDE && at < end; at++)
			if (first_rule[hash_opening(at)])
				try_rules(search, text, at, coloured);
	}
}

static void search_line(Search *search, Str line)
{
	search->plain.n = 0;
	strip_ansi(&search->plain, line);
	Str plain = buf_str(&search->plain);
	search_plain(search, plain, plain.n, plain.n != line.n);
	if (!search->listener->on_line)
		return;
	search->plain.n = str_cut_line(&plain).n;
	search->listener->on_line(buf_str(&search->plain).p, search->listener->context);
}

/* Only lines with colour codes need a copy, unless the listener wants every line. */
static void search_lines(Search *search, Str text)
{
	while (text.n) {
		const char *start = text.p;
		if (!search->listener->on_line && !(start = memchr(text.p, '\033', text.n)))
			break;
		while (start > text.p && !is_line_end(start[-1]))
			start--;
		search_plain(search, text, (size_t)(start - text.p), false);
		text = str_between(start, str_end(text));
		str_cut_line(&text);
		search_line(search, str_between(start, text.p));
	}
	search_plain(search, text, text.n, false);
}

void search_log(const char *path, const Listener *listener)
{
	build_table();
	Search search = {.listener = listener};
	Source source;
	source_open(&source, path, SOURCE_LOG);
	while (!search.at_end) {
		search.at_end = !source_fill(&source);
		utf8_plain_spaces(&source.text);
		Str text = source_pending(&source), whole = text;
		while (!search.at_end && whole.n && !is_line_end(whole.p[whole.n - 1]))
			whole.n--;
		if (!whole.n && text.n > MAX_LINE) {
			/* A line without end is searched piece by piece. */
			source.consumed = text.n - OVERLAP;
			search_plain(&search, text, source.consumed, false);
		} else {
			source.consumed = whole.n;
			search_lines(&search, whole);
		}
	}
	source_close(&source);
	buf_release(&search.plain);
}
