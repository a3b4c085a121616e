/* The words of a name, sorted into head, unit and divisors, for grammar.c to judge. */
#pragma once

#include "units/vocabulary.h"

typedef struct {
	Terms terms;
	bool is_divisor[MAX_TERMS];
	const Term *head; /* the last word that says what kind of thing this is */
	const Term *unit;
	const Term *over; /* the divisor that makes it a rate */
	unsigned traits;  /* of all words but the divisors */
	bool has_divisor, in_doubt;
} Phrase;

/* `phrase` starts as all zero. False if the name has too many words. */
bool phrase_read(Phrase *phrase, Str name);

size_t term_place(const Phrase *phrase, const Term *term);
/* Divisors do not count. */
bool has_term(const Phrase *phrase, TermKind kind, Dimension dimension);
bool head_is(const Phrase *phrase, TermKind kind);
bool is_amount_of_work(const Term *term);
/* Whether the words after `at` leave its meaning alone, as in memory_peak and ns_op. */
bool ends_phrase(const Phrase *phrase, size_t at);
/* The word before the first divisor, which a rate counts. */
const Term *counted_term(const Phrase *phrase);
