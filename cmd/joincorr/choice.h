/* --choose: whether the candidate picks the same design for a workload as the baseline does. */
#pragma once

#include "pairing.h"

/* A row: one design under one workload. */
typedef struct {
	const char *design; /* as JSON */
	Sizes parts;        /* the rest of its identity, as numbers in `parts` */
	size_t workload;
} Entrant;

/* All zero is empty. */
typedef struct {
	VEC(Entrant) entrants;
	Map parts;            /* "batch=4" */
	Sizes kinds;          /* for each of those: its number in `parameters`, or NOT_FOUND */
	Map parameters;       /* the names in "case" */
	VEC(bool) is_dropped; /* for each of those */
	Buf scratch;
} Designs;

typedef struct {
	size_t entrant;
	double values[SIDES]; /* the candidate's is NAN if it failed */
} Offer;

typedef VEC(Offer) Offers;

/* Returns the number of the entrant. */
size_t designs_add(Designs *designs, const Pairing *pairing);
/* Finds the workloads. */
void designs_finish(Designs *designs, const JoinOptions *options, Cautions *cautions);
void put_choices(Buf *out, const Designs *designs, Offers offers, Better better);
void designs_release(Designs *designs);
