/* What the series of a suite share in each run, as a logarithm. */
#pragma once

#include "track.h"

typedef VEC(Track *) Tracks;

/* By the rank of the revision; NAN where too few tracks have it. All zero is 0 throughout. */
typedef Doubles PastSpeeds;

/* The caller frees `at`. */
PastSpeeds past_speeds_of(Tracks tracks);
/* At the track's past point of this number. */
double past_speed(const PastSpeeds *past, const Track *track, size_t point);
/* Puts the newest LEVEL_POINTS into `speeds`, oldest first, and returns how many. */
size_t past_speeds_in_order(const PastSpeeds *past, double *speeds);

/* In the new runs that hold most of the tracks, against the tracks' levels. A run of the suspects
 * alone would show their change, and not the machine's. */
typedef struct {
	Sizes runs;
	Doubles speeds;
} RunSpeeds;

RunSpeeds run_speeds_of(Tracks tracks);
/* Any other run is taken to have come from the same machine as those. */
double run_speed(const RunSpeeds *speeds, size_t run);
void run_speeds_release(RunSpeeds *speeds);
