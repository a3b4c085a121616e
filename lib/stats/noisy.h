/* The search for shifts in a series with noise. For steps.c and noisy_*.c alone. */
#pragma once

#include "base/arithmetic.h"
#include "stats/steps.h"

/* The series in the forms that the search needs, each of `n` values. */
typedef struct {
	size_t n;
	bool logarithmic;
	double unit;      /* the largest size of a value */
	double *values;   /* in that unit, and as logarithms if all are positive */
	double *despiked; /* the same, each kept near the median of its neighbours */
	double *residuals;
	double *scratch; /* 2 (n + 1) values */
	double least_change;
	double evidence; /* the gain in log-likelihood that a step must bring */
} NoisySeries;

typedef struct {
	size_t place, earliest, latest;
	double before, after;
	double margin; /* the evidence for it, less what it needs */
	bool stale;    /* a neighbour has gone or moved since it was tested */
} Proposal;

typedef struct {
	size_t from, to;
} Stretch;

/* Moves the step to its likeliest place between its neighbours, and sets its margin. */
void test_step(const NoisySeries *series, Stretch between, Proposal *step);
/* Lets the steps numbered `first` and `first + 1` vouch for each other, if one undoes the other. */
void test_pair(const NoisySeries *series, Proposal *steps, size_t n, size_t first);

/* The places at which a step is worth testing, in order. The caller frees them. */
Sizes propose_steps(const NoisySeries *series);
/* Those that hold, each moved to its likeliest place. Their levels are in the units of `values`. */
Shifts confirm_steps(const NoisySeries *series, Sizes proposed);
/* Adds the steps that a slope hid from that test. */
void add_jumps(const NoisySeries *series, Shifts *steps);
/* Puts ramps where they fit better than steps or a flat level, and sets their levels. */
void find_ramps(const NoisySeries *series, Shifts *shifts);

/* The fewest points in a level, and in the newest. */
enum { FEWEST_IN_LEVEL = 3, FEWEST_IN_NEWEST = 2 };

/* The place `distance` before `place`, but not before `limit`. */
static inline size_t step_back(size_t place, size_t distance, size_t limit)
{
	return place - size_min(distance, place - limit);
}
