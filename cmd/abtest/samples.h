/* Samples, sorted into cells: one for each file, identity, arm and level. */
#pragma once

#include "series/gather.h"
#include "series/pair.h"

typedef struct {
	Strings on, metrics, better, ignored;
	const char *baseline, *arm_field;
	int block_value; /* a BlockValue */
	bool all_metrics, per_round, strict, partial;
} AbOptions;

typedef enum { BLOCK_MEAN, BLOCK_MEDIAN } BlockValue;

/* Where a baseline's block stood in its round. A value's tag is its unit * POSITIONS + this. */
typedef enum { ANYWHERE, BEFORE, AFTER, POSITIONS } Position;

/* What a cell's samples say of a study that ran until it was sure: devbench --until. All zero is a
 * study of fixed size. */
typedef struct {
	const char *metric;
	double limit_pct;
	size_t family;
	double elapsed; /* seconds, up to the cell's last sample */
} StoppingRule;

/* What abtest knows of a subject besides what was gathered. */
typedef struct {
	const Subject *subject;
	size_t file;
	bool says_role; /* it has a "control", true or false */
	bool control, has_rounds;
	const char *study, *source; /* of the first sample; empty for none */
	Str last_commit;
	bool spans_commits;
	StoppingRule stopping;
} SampleCell;

/* A unit is a round of a study, or a process: what independent samples are counted in. */
typedef struct {
	Gathering all;
	VEC(SampleCell) cells; /* one for each subject */
	Map commits;           /* each a cell's number and a commit that it has */
	Map units;
	Strings unit_json; /* each unit's "round" as written */
	Strings key;       /* the fields that pair cells up */
	Cautions cautions; /* for every comparison */
	bool assumes_control;
	Feed feeds[SIDES];
	size_t file_count, good;
} Samples;

void samples_read(Samples *samples, const AbOptions *options, Operands files);
void samples_release(Samples *samples);
bool cell_has_commit(const Samples *samples, const SampleCell *cell, Str commit);

/* NULL if the cell is NULL, or has no such field. */
static inline const Series *cell_series(const Samples *samples, const SampleCell *cell,
                                        size_t metric)
{
	return cell ? series_of(&samples->all, cell->subject, metric) : NULL;
}
