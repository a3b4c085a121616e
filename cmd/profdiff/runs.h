/* The parts of each benchmark, and the runs of each of its arms. */
#pragma once

#include "series/gather.h"
#include "series/pair.h"

typedef struct {
	const char *metric, *baseline;
	Strings by;
	size_t limit;
	bool partial;
} DiffOptions;

typedef struct {
	const char *members; /* its arm and level */
	const char *name;    /* its arm, as JSON */
	size_t benchmark;
	bool is_control;
	Map rounds;
	Sizes round_of; /* for each run; NOT_FOUND if it has none */
	Sizes subjects;
	/* Each caller of each part, and the cost under it in all runs: */
	Map callers;
	Doubles caller_costs;
	Strings caller_names;
	Sizes caller_parts;
	/* While it is read: */
	Map run_keys;
	Sizes latest_run; /* for each of those */
} RunsOfArm;

typedef struct {
	const char *members, *name;
	Str layer;
} Part;

typedef struct {
	Gathering all; /* a subject for each arm and part, whose values are tagged with their runs */
	VEC(const char *) benchmarks; /* their members */
	VEC(RunsOfArm) arms;
	VEC(Part) parts;
	Sizes part_of; /* for each subject */
	Cautions cautions;
	bool marks_control; /* some record says whether it is of the control */
	Map benchmark_keys, arm_keys, part_keys;
} Runs;

/* With two files, the first is the control. */
void runs_read(Runs *runs, const DiffOptions *options, Operands files);
void runs_release(Runs *runs);
