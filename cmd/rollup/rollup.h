/* Groups of records, each reduced to one. */
#pragma once

#include "feed/feed.h"

/* In the order of the choices of --op. */
typedef enum { OP_SUM, OP_MEAN, OP_MEDIAN, OP_MIN, OP_MAX, OP_DESCRIBE } Reduction;

typedef struct {
	Strings by, metrics, better;
	int reduction;
	bool strict, partial;
} RollupOptions;

/* Each reads the rest of the feed, of which `record` is the first, and writes the groups. */
void roll_up_measurements(Feed *feed, const Record *record, KeySpec *spec,
                          const RollupOptions *options);
void roll_up_comparisons(Feed *feed, const Record *record, KeySpec *spec,
                         const RollupOptions *options);

/* Whether the record is a part of a whole, as a layer is of a network. */
bool is_part(const Record *record);
