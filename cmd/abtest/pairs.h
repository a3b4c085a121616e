/* Decides which cell is set against which. */
#pragma once

#include "samples.h"

typedef struct {
	Str fields;                     /* the identity to write, with arm and level */
	const SampleCell *cells[SIDES]; /* either may be NULL */
} CellPair;

typedef VEC(CellPair) CellPairs;

/* In one file, each arm meets the control. */
CellPairs pair_arms(Samples *samples, const AbOptions *options);
/* The files are the arms. Their own arms count only where a file has several for one identity. */
CellPairs pair_two_files(const Samples *samples);
