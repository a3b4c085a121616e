/* The joined table: a row for each key, holding from each side only what the output needs. */
#pragma once

#include "series/metric_set.h"
#include "series/pair.h"

/* In the order of the choices of --dup. */
typedef enum {
	DUP_ERROR,
	DUP_FIRST,
	DUP_LAST,
	DUP_MIN,
	DUP_MEAN,
	DUP_MEDIAN,
	DUP_MAX,
	DUP_BEST
} DupPolicy;

typedef struct {
	Strings on, metrics, keep, better, by, ignored;
	const char *choose;
	int dup;
	bool stats, explain, strict, partial;
} JoinOptions;

/* A slot is a number for a field that rows may hold. These come first, then the parts of the key,
 * the carried fields and the metrics. */
enum {
	SLOT_STATUS,
	SLOT_REASON,
	SLOT_DIRECTIONS,
	SLOT_SETUP,
	SLOT_CAUTIONS,
	SLOT_PARTS,
	SLOT_FAILED, /* this and the next two are in the records of --stats */
	SLOT_INVALID,
	SLOT_BROKEN,
	SLOT_ALL_NULL, /* filled if each of its metrics is null, and no status says why */
	SLOT_KEY
};

/* A field that is copied into the output. */
typedef struct {
	const char *name, *field; /* in the output, and in the input */
	size_t slot;
	bool from[SIDES];
} Carried;

typedef struct {
	const char *name; /* as the baseline spells it, which is the unit of the comparison */
	Better better;    /* unless a record says otherwise */
	bool seen[SIDES];
	bool is_compared; /* it is known, or is a number that differs in some row */
	bool is_lone;     /* a counter that the other side has no equivalent of */
} JoinedMetric;

typedef struct {
	const char *packed[SIDES]; /* NULL where the side has no such key */
} JoinedRow;

/* Where only the candidate has arms, each of them meets the baseline's row. */
typedef struct {
	size_t row, arm;
	const char *packed;
} ArmRow;

typedef struct {
	bool apart;        /* the candidate's records are in `rows`, not in the joined table */
	const char *field; /* "arm" or "simulator" */
	size_t slot;       /* that it is carried in */
	Map names;
	Strings json; /* of each of `names` */
	Map keys;
	VEC(ArmRow) rows;
} CandidateArms;

typedef struct {
	const JoinOptions *options;
	Feed feeds[SIDES];
	bool is_of_counters; /* a profiler against a simulator */
	KeySpec spec;
	Map keys;
	VEC(JoinedRow) rows;
	CandidateArms arms;
	VEC(Carried) carried;
	MetricSet found[SIDES]; /* without --metric, the baseline's serves both */
	Strings wanted[SIDES];
	VEC(JoinedMetric) metrics;
	size_t first_metric_slot;
	Cautions cautions; /* for every record */
	Arena memory;
} Join;

/* Opens both files, and chooses the key and what to carry. */
void join_plan(Join *join, const JoinOptions *options, const char **paths);
/* Reads both files whole. */
void join_load(Join *join);
/* Dies on a field that was named and is not there, and says what is left uncompared. */
void join_check(Join *join);
void join_release(Join *join);
/* Of a part of the key or a carried field; NOT_FOUND for any other. */
size_t join_slot_of(const Join *join, const char *name);
/* The candidate's name for the metric, where that stands for a simulator's; else NULL.
 */
const char *join_column_of(const Join *join, size_t metric);

void write_comparisons(Join *join);
void write_statistics(Join *join);
