/* Measurements, gathered by group and metric. */
#pragma once

#include "records/metric_set.h"
#include "rollup.h"

/* The records of a group that are parts of a whole are kept apart from those that are not. */
typedef enum { WHOLES, PARTS, TIERS } Tier;

typedef struct {
	size_t metric;
	Doubles values[TIERS];
	size_t nulls[TIERS];
	Better stated;
} GatheredMetric;

typedef struct {
	const Record *identity;
	size_t records[TIERS], failed[TIERS];
	size_t distinct[TIERS]; /* identities */
	Str status, reason;     /* the gravest, as JSON would escape them */
	Str *context;           /* JSON for each of context_fields(); empty if it varies */
	Sizes metrics;          /* numbers in Gathered.metrics */
} GatheredGroup;

typedef struct {
	VEC(GatheredGroup) groups;
	VEC(GatheredMetric) metrics;
	MetricSet found;
	bool has_status;
} Gathered;

Gathered gather(Feed *feed, const Record *record, KeySpec *spec, const RollupOptions *options);
void gathered_release(Gathered *gathered);
