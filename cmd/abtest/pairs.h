/* Decides which cell is set against which. */
#pragma once

#include "samples.h"

typedef struct {
	Str fields;                     /* the identity to write, with arm and level */
	const SampleCell *cells[SIDES]; /* either may be NULL */
} CellPair;

typedef VEC(CellPair) CellPairs;

CellPairs pairs_of(const Samples *samples, const AbOptions *options);
