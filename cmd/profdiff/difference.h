/* Two arms of one benchmark, part by part. */
#pragma once

#include "runs.h"
#include "stats/joint.h"

typedef enum { FOUND_NOTHING, FOUND_GREW, FOUND_SHRANK, FOUND_MOVED } PartFinding;

/* Of the cost under one caller. */
typedef struct {
	const char *caller;
	double delta;
} CallerChange;

typedef struct {
	size_t part;
	double costs[SIDES], delta; /* for a run */
	double margin;              /* NAN if noise cannot be told */
	PartFinding finding;
	VEC(CallerChange) callers; /* those with the most of its change first */
	double moved;              /* how much of the change is matched by other parts' */
	size_t partner;            /* the chief of those, as a place among the parts */
} PartChange;

typedef struct {
	const Runs *runs;
	const RunsOfArm *arms[SIDES];
	VEC(PartChange) parts; /* the largest change first */
	PartChange total;
	size_t counts[SIDES]; /* of runs */
	JointMethod method;
} Difference;

Difference difference_of(const Runs *runs, const RunsOfArm *control, const RunsOfArm *arm);
/* Finds the cost that only went from one part to another. */
void find_moves(Difference *difference);
void difference_release(Difference *difference);

static inline const Part *part_in(const Difference *difference, const PartChange *change)
{
	return &difference->runs->parts.at[change->part];
}
