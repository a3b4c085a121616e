/* Cells that are set against each other: which they are, whether they may be, and the result. */
#pragma once

#include "samples.h"

typedef struct {
	Str fields;                     /* the identity to write, with arm and level */
	const SampleCell *cells[SIDES]; /* either may be NULL */
} CellPair;

typedef VEC(CellPair) CellPairs;

/* A field of the key that would pass for one of the comparison's own is renamed. */
void put_identity(Buf *out, const Record *identity);

/* In one file, each arm meets the control. */
CellPairs pair_arms(Samples *samples, const AbOptions *options);
/* The files are the arms. Their own arms count only where a file has several for one identity. */
CellPairs pair_two_files(const Samples *samples);
/* Dies where the samples of a cell plainly do not belong together, and adds a caution where they
 * may not. */
void check_pooling(CellPairs pairs, Samples *samples);
void write_pairs(CellPairs pairs, const Samples *samples, const AbOptions *options);
