/* One pair of cells on one metric: its values, its gaps, and what its samples say of it. */
#pragma once

#include "arm.h"
#include "pairs.h"

typedef struct {
	const CellPair *pair;
	Str metric;
	Better better;
	ArmValues arms[SIDES];
	Flaws flaws;      /* but for failed samples, which the cells count */
	size_t valueless; /* samples that were left out for lack of a value */
	bool paired;      /* its rounds were run side by side */
	StoppingRule stopping;
} Matchup;

/* `metric` is NOT_FOUND for a pair that has none: it gets a record all the same. */
Matchup matchup_of(const Samples *samples, const CellPair *pair, size_t metric,
                   BlockValue block_value);
void matchup_release(Matchup *m);

/* As put_pair_doubts(). */
const char *put_matchup_doubts(Buf *out, const Samples *samples, const Matchup *m, Flaws flaws);

/* The rounds that both arms have; none unless they are paired. */
typedef struct {
	Doubles baseline, candidate;
	Sizes units;
} CommonRounds;

CommonRounds common_rounds(const Matchup *m);
void rounds_release(CommonRounds *rounds);
