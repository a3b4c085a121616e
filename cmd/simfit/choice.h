/* Parameters that are one of several words. The numbers are fitted anew for each combination. */
#pragma once

#include "base/mem.h"

enum { MAX_COMBINATIONS = 256 };

typedef struct {
	const char *name;
	Strings words;
	size_t stride; /* how many combinations the choices before it have */
} Choice;

typedef VEC(Choice) Choices;

/* Reads NAME=A,B. */
void choices_add(Choices *choices, const char *argument);
size_t combinations_of(Choices choices);

static inline const char *word_in(const Choice *choice, size_t combination)
{
	return choice->words.at[combination / choice->stride % choice->words.n];
}
