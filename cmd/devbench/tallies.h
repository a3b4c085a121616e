/* What the samples so far say of each benchmark under each arm, and so what --until runs next.
 * It lasts as long as the program. */
#pragma once

#include "base/map.h"
#include "records/key.h"
#include "records/metric.h"
#include "stats/sequence.h"
#include "study.h"

/* A metric that --until does not watch. It asks for more rounds only while it seems too bad. */
typedef struct {
	const char *name;
	Better better;
	Doubles values; /* of the round under way */
	Sequence sequence;
} OtherMetric;

/* One benchmark under one arm. */
typedef struct {
	const Trial *trial;
	size_t benchmark;
	const char *identity; /* the fields of it that are not the trial's */
	size_t last_round;    /* in which it had a sample */
	const char *last_position;
	bool failed, measured; /* in any sample so far */
	const char *label;     /* for a person */
	const char *leading;   /* the metric of its first good sample */
	size_t samples;        /* that have that metric */
	double sum;            /* of it */
	Doubles values;        /* of the round under way */
	Sequence sequence;     /* against the control */
	VEC(OtherMetric) others;
} ArmTally;

typedef struct {
	size_t control;     /* its tally, or NOT_FOUND */
	const char *metric; /* the one that --until watches, once a sample is good */
	Better better;
} BenchmarkFacts;

typedef struct {
	Study *study;
	const char *metric; /* from --until or --count, or NULL */
	bool metric_was_seen;
	const char *first_metrics; /* the first good sample's, for a message */
	double limit_pct;
	size_t comparisons; /* that the first round had */
	size_t undecided;

	KeySpec spec;
	Map benchmark_keys, tally_keys;
	VEC(BenchmarkFacts) benchmarks;
	VEC(ArmTally) all;
	Sizes *of_trial;
	bool *wanted; /* for each trial, whether another round needs it */
} Tallies;

void tallies_init(Tallies *tallies, Study *study);
/* `sample` has the block's identity and its own fields. Returns the metric that --until watches in
 * its benchmark, or NULL. */
const char *tallies_add(Tallies *tallies, const PlannedBlock *block, const Record *sample);
/* The identities that the block's trial has reported before, but not in this block. The caller
 * frees `at`. */
Strings tallies_absent(const Tallies *tallies, const PlannedBlock *block);
/* Takes the round's values into the comparisons, and works out `wanted` and `undecided`. */
void tallies_end_round(Tallies *tallies);
/* A line on stderr for each arm: its mean so far, and the ratio to its control. */
void tallies_show(const Tallies *tallies);
