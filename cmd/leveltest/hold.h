/*
 * Holds the new runs of a suite against its past.
 *
 * What all its series share in a run is the speed of the machine, and is a series of its own. As
 * much of it is taken out of each new run as that series' noise explains. The rest is a change of
 * the whole suite, and stays in each series too.
 */
#pragma once

#include "stats/summary.h"
#include "track.h"

typedef struct {
	double baseline, candidate; /* the level, at the speed of the run that is the candidate */
	Interval change_pct;
	double could_miss_pct;
	size_t in_level, runs;
	bool is_beyond_noise, is_worse;
	bool is_suspect; /* both of those, in too few runs */
	bool with_suite;
	bool is_accepted;   /* the baseline has been moved by a step that is known */
	bool runs_disagree; /* they are beyond the noise on both sides */
	bool was_so_before; /* the newest logged point had left the level already */
} Held;

/* Fills `held` for each of the tracks. `series` counts those of all suites. Returns how many make
 * up `whole`, which is 0 if they are too few. */
size_t hold_suite(Track *tracks, size_t n, size_t series, Held *held, Held *whole);
