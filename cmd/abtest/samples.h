/* Samples, sorted into cells: one for each identity, arm and level. */
#pragma once

#include "feed/feed.h"

typedef struct {
	Strings metrics, better;
	const char *baseline, *arm_field;
	int block_value; /* a BlockValue */
	bool per_round, partial;
} AbOptions;

typedef enum { BLOCK_MEAN, BLOCK_MEDIAN } BlockValue;

/* Where a baseline's block stood in its round. */
typedef enum { ANYWHERE, BEFORE, AFTER, POSITIONS } Position;

typedef struct {
	const char *metric;
	Doubles values;
	VEC(uint32_t)
	blocks; /* for each value, its unit * POSITIONS + its position; empty if values stand alone */
} Series;

typedef struct {
	const Record *identity;
	Place place;
	size_t file;
	bool control, has_rounds;
	size_t usable, passed, failed,
	    skipped;        /* samples, by their status; those that passed are usable */
	const char *reason; /* of the first failure or skip */
	Map unclear;        /* the statuses that say neither good nor bad */
	VEC(Series) series;
} Cell;

/* A unit is a round of a study, or a process: what independent samples are counted in. */
typedef struct {
	VEC(Cell) cells;
	Map units;
	Strings unit_json; /* each unit's "round" as written */
	Feed feeds[2];
	size_t file_count, good;
} Samples;

void samples_read(Samples *samples, const AbOptions *options, Operands files);
void samples_release(Samples *samples);
/* The series that measures the same quantity as `metric`, or NULL. */
Series *cell_series(const Cell *cell, const char *metric);
