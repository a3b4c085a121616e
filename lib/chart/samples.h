/* Samples, gathered by what was run, by arm and by metric. */
#pragma once

#include "chart/abridge.h"
#include "report/input.h"
#include "series/gather.h"

/* The runs of one subject in one arm. */
typedef struct {
	size_t subject;         /* its row in `subjects` */
	size_t arm;             /* its number in `arms`, which are named with their level */
	size_t failed, skipped; /* their values are left out */
	size_t unclear;         /* runs with a status that says neither good nor bad */
	bool control;
} SampleSet;

typedef struct {
	size_t set, metric;
	Doubles values;    /* rising; empty if no run of the set gave one */
	size_t impossible; /* values that are left out, such as a negative time */
} Distribution;

typedef struct {
	Gathering all; /* owns the values */
	VEC(SampleSet) sets;
	VEC(Distribution) distributions; /* by subject, then metric; the control, then by arm */
	RowNames subjects;
	Map arms, metrics;
} SampleSets;

/* Takes the metrics named, or else every known one. */
SampleSets samples_gather(Table *input, Strings metrics);
/* Whether any record named an arm. */
bool samples_have_arms(const SampleSets *samples);
void samples_release(SampleSets *samples);
