/* Decides which cell is set against which. */
#pragma once

#include "samples.h"

typedef struct {
	Str fields;                       /* the identity to write, with arm and level */
	const Cell *baseline, *candidate; /* either may be NULL */
} Pair;

typedef VEC(Pair) Pairs;

Pairs pairs_of(const Samples *samples, const AbOptions *options);
