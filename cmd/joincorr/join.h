/* The joined table: a row for each key, holding from each side only what the output needs. */
#pragma once

#include "feed/feed.h"

typedef enum { BASELINE, CANDIDATE, SIDES } Side;
typedef enum { DUP_ERROR, DUP_FIRST, DUP_LAST, DUP_MIN, DUP_MEAN, DUP_MEDIAN } DupPolicy;

typedef struct {
	Strings on, metrics, keep, better;
	int dup;
	bool stats, partial;
} JoinOptions;

/* A slot is a number for a field that rows may hold. These come first, then key parts, then the
 * rest. */
enum { SLOT_STATUS, SLOT_REASON, SLOT_KEY };

typedef struct {
	const char *name, *field; /* in the output, and in the input */
	size_t slot;
	bool from[SIDES];
} Carried;

typedef struct {
	const char *name[SIDES];
	size_t slot, source_slot; /* the source is METRIC_source: how the value was obtained */
	const char *unit;         /* the name as the baseline spells it */
	bool seen[SIDES];
} Metric;

typedef struct {
	const char *packed[SIDES]; /* NULL where the side has no such key */
} Row;

typedef struct {
	const JoinOptions *options;
	Feed feeds[SIDES];
	KeySpec spec;
	Map keys;
	VEC(Row) rows;
	VEC(Metric) metrics;
	VEC(Carried) carried;
	size_t slot_count;
	Arena memory;
} Join;

/* What one side says of one key. `values` has a JSON text for each slot, empty if absent. */
typedef struct {
	bool present;
	Str *values;
	Arena combined;
} Half;

/* Reads both files whole. */
void join_read(Join *join, const JoinOptions *options, const char **paths);
void join_release(Join *join);

/* Unpacks a side of a row, resolving repeated keys as --dup says. */
void half_load(Half *half, const Join *join, const char *packed);
void half_release(Half *half);
/* NAN if it has none. */
double half_number(const Half *half, size_t slot);
/* Without the quotes. */
Str half_text(const Half *half, size_t slot);

void write_comparisons(const Join *join);
void write_statistics(const Join *join);
