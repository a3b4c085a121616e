/*
 * The changes of many parts that were measured in the same runs, with intervals that hold for all
 * of them at once. The runs are relabelled, for all parts together, and the largest t of each
 * relabelling says how large chance makes the largest (Westfall and Young).
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
	const double
	    *costs;   /* for each part, its runs of the baseline and then those of the candidate */
	size_t parts; /* the last is the sum of the others */
	size_t before, after; /* runs */
	bool are_paired;      /* each run of the baseline has its like among the candidate's */
} PartCosts;

typedef enum { JOINT_TOO_FEW_RUNS, JOINT_EXACT, JOINT_RELABELLED } JointMethod;

enum { FEWEST_JOINT_ROUNDS = 6 };

/* Fills `margins`, which are half of each part's interval, unless there are too few runs. */
JointMethod joint_margins(PartCosts costs, double *margins);
