/* A series as leveltest sees it: its last points, and the new runs. Values are logarithms if all
 * are positive. */
#pragma once

#include <math.h>

#include "history/history.h"

typedef struct {
	const Timeline *timeline;
	bool logarithmic;
	bool follows_speed; /* that of the machine has been taken out of its past */
	double past[LEVEL_POINTS];
	size_t points, first; /* of the past, and the timeline's number for the first of them */
	size_t since;         /* among them, where a known change started the level */
	size_t like_run; /* the timeline's newest point that has the setup of the runs, or its newest */
	const Rerun *runs;
	size_t n_runs;
	double allowance; /* for the runs; see known_allowance */
	Level level;
} Track;

/* The timeline must have a new value and an earlier one. Does not set `level`. */
Track track_of(const Timeline *timeline);

static inline double track_scale(const Track *track, double value)
{
	return track->logarithmic ? log(value) : value;
}

static inline double track_unscale(const Track *track, double value)
{
	return track->logarithmic ? exp(value) : value;
}
