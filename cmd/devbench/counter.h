/* --count: what one run did, from the kernel's counters or else from Valgrind. */
#pragma once

#include "base/buf.h"

/* All zero counts nothing. */
typedef struct {
	const char *field, *source; /* a sample's name for the count, and its "counter" */
	bool simulates;             /* the run is Valgrind's, so its times and memory mean nothing */
	Sizes core_kinds;           /* the kernel's numbers for them, or a single 0 for any core */
	VEC(int) events;            /* one for each kind, open during a run that the kernel counts */
	const char *folder;         /* of Valgrind's files */
	Strings argv;
} RunCounter;

/* Finds a way to count what --count names, as --counter allows, or dies. */
RunCounter counter_choose(void);
/* Call before a run. Returns the command to start, valid until the next call. */
const char *const *counter_start(RunCounter *counter, const char *const *argv);
/* Call when the run has ended. Returns NULL, or why there is no count. */
const char *counter_stop(RunCounter *counter, double *count);
void counter_release(RunCounter *counter);
