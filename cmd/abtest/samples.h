/* Samples, sorted into cells: one for each identity, arm and level. */
#pragma once

#include "feed/sides.h"
#include "records/metric_set.h"
#include "until.h"

typedef struct {
	Strings on, metrics, better;
	const char *baseline, *arm_field;
	int block_value; /* a BlockValue */
	bool all_metrics, per_round, strict, partial;
} AbOptions;

typedef enum { BLOCK_MEAN, BLOCK_MEDIAN } BlockValue;

/* Where a baseline's block stood in its round. */
typedef enum { ANYWHERE, BEFORE, AFTER, POSITIONS } Position;

typedef VEC(uint32_t) BlockNumbers;

/* One cell's samples of one metric, in the unit of the metric's name. */
typedef struct {
	size_t metric;
	Doubles values;
	BlockNumbers blocks; /* for each value, its unit * POSITIONS + its position; else empty */
	size_t nulls;
	bool beside_time; /* every sample that has it has a time too */
	Field unreadable; /* the first value that is no number, which is fatal only if it is needed */
	Place unreadable_at;
} SampleSeries;

typedef struct {
	const Record *identity;
	Place place;
	size_t file;
	bool says_role; /* it has a "control", true or false */
	bool control, has_rounds, from_table;
	size_t usable, passed, failed, skipped; /* samples; those that passed are among the usable */
	size_t blank;                           /* usable, but with no metric at all */
	size_t only_verbatim;  /* of the blank, those with a file's own columns instead */
	const char *reason;    /* of the first failure or skip */
	Map unclear;           /* the statuses that say neither good nor bad */
	Str directions, setup; /* of the first sample to state them */
	Sizes series;          /* numbers in Samples.series */
	const char *varying;   /* a field of the user's whose text is not constant */
	const char *study;     /* of the first sample; empty for none */
	Str last_commit;
	bool spans_commits;
	StoppingRule stopping;
} SampleCell;

/* A unit is a round of a study, or a process: what independent samples are counted in. */
typedef struct {
	VEC(SampleCell) cells;
	VEC(SampleSeries) series;
	Map series_keys; /* of a cell's number and a metric's */
	Map commits;     /* each a cell's number and a commit that it has */
	MetricSet metrics;
	Map units;
	Strings unit_json; /* each unit's "round" as written */
	Strings key;       /* the fields that pair cells up */
	bool pools_runs;   /* "run" counts repeats, and is not one of them */
	Feed feeds[SIDES];
	size_t file_count, good;
} Samples;

void samples_read(Samples *samples, const AbOptions *options, Operands files);
/* The part of it that reads one of the files, once the key is chosen. */
void samples_collect(Samples *samples, const AbOptions *options, size_t file);
void samples_release(Samples *samples);
/* NULL if the cell is NULL, or has no such field. */
const SampleSeries *cell_series(const Samples *samples, const SampleCell *cell, size_t metric);
void cell_add_commit(Samples *samples, SampleCell *cell, Str commit);
bool cell_has_commit(const Samples *samples, const SampleCell *cell, Str commit);
/* Whether it is time_us, in any unit: what a harness's samples are compared on. */
bool is_main_time(Str name);
