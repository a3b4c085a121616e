/*
 * What every comparer does with a baseline and a candidate besides setting their values side by
 * side: by which key they meet, which way is better, and what else the gate must hear of.
 */
#pragma once

#include "comparison/comparison.h"
#include "feed/feed.h"
#include "records/cautions.h"

/* The first this many records of a side show which fields it has. */
enum { DECIDING_RECORDS = 1000 };

typedef struct {
	Strings shared;      /* the identity that both sides or neither have, and "case" */
	Strings one_sided;   /* the rest */
	const char *caution; /* or NULL */
} CommonKey;

/* Call it on two feeds that nothing has read yet. It dies if they could not meet, unless --on
 * has overruled the key. */
CommonKey common_key(Feed *feeds, bool is_overruled);
/* The caution for a field of `one_sided`. */
const char *one_sided_caution(const Feed *feeds, const char *name);
/* The caution for a number that only this side has. */
const char *lone_metric_caution(Side side, const char *name);
void common_key_release(CommonKey *key);

NORETURN void refuse_without_metric(const Feed *feed);

/* Whether every test is meant to be in every arm. If nearly all of that grid is empty, the arms are
 * rather labels of the tests, and to list the gaps would bury the answer. */
static inline bool arms_form_grid(size_t tests, size_t arms, size_t filled)
{
	enum { MOST_GAPS_FOR_EACH = 32 };
	return (double)tests * (double)arms <= (double)MOST_GAPS_FOR_EACH * (double)(filled + tests);
}

/* What one side says of a test, apart from its values. All zero is a side that lacks the test. */
typedef struct {
	bool present;
	bool has_only_nulls;          /* and no status that says why */
	Str status, reason, cautions; /* as JSON; empty for none */
	Str setup;                    /* see records/setup.h */
} PairSide;

typedef struct {
	Str metric;
	PairSide sides[SIDES];
	Flaws flaws;
	const Cautions *cautions; /* the comparer's own; may be NULL */
} Pair;

/* From what each side's "directions" state. */
Better pair_direction(Better baseline, Better candidate, Str metric);
/* Puts the statuses, the flaws, "setup_differs" and "cautions". Returns how the setups differ, or
 * NULL; that is valid until the next call. */
const char *put_pair_doubts(Buf *out, const Pair *pair);
