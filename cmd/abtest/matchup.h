/* One pair of cells on one metric: its values, its gaps, and what its samples say of it. */
#pragma once

#include "finding.h"
#include "pairs.h"

typedef struct {
	const CellPair *pair;
	Str metric;
	ArmValues arms[SIDES];
	Flaws flaws;      /* but for failed samples, which the cells count */
	size_t valueless; /* samples that were left out for lack of a value */
	size_t arms_with_gaps;
	bool paired; /* its rounds were run side by side */
} Matchup;

/* `metric` is NOT_FOUND for a pair that has none: it gets a record all the same. */
Matchup matchup_of(const Samples *samples, const CellPair *pair, size_t metric,
                   BlockValue block_value);
void matchup_release(Matchup *m);

Better matchup_direction(const Matchup *m);
const StoppingRule *matchup_stopping(const Matchup *m);
ArmFinding matchup_examine(const Matchup *m);

/* Words as they stand in JSON; empty for none. */
typedef struct {
	Str before, after;
} StatusPair;

/* Only what the gate must hear of: a status that is lost, or that explains a lack of values. */
StatusPair matchup_statuses(const Matchup *m);
