/* Groups of records, each reduced to one. */
#pragma once

#include "feed/feed.h"
#include "units/grammar.h"

/* In the order of the choices of --op. */
typedef enum { OP_SUM, OP_MEAN, OP_MEDIAN, OP_MIN, OP_MAX, OP_DESCRIBE } Reduction;

typedef struct {
	Strings by, metrics, better, ignored;
	int reduction;
	bool strict, partial;
} RollupOptions;

/* Two layers that each run at 100 fps do not run at 200 together. */
static inline bool adds_up_over_parts(Str metric)
{
	const Meaning *meaning = meaning_of(metric);
	return !meaning->per && meaning->better != BETTER_HIGHER && !meaning->is_proportion;
}

/* Each reads the rest of the feed, of which `record` is the first, and writes the groups. */
void roll_up_measurements(Feed *feed, const Record *record, KeySpec *spec,
                          const RollupOptions *options);
void roll_up_comparisons(Feed *feed, const Record *record, KeySpec *spec,
                         const RollupOptions *options);
