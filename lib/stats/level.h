/*
 * Where a series stands now, how much it scatters, and how far off new runs must be to count.
 * perfpipe-stats(7) describes the method and its error rates.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Only so many of the newest points are looked at, and so many runs settle any doubt. */
enum { LEVEL_POINTS = 60, SETTLING_RUNS = 3 };

typedef struct {
	double level;
	double noise;    /* four in five points are nearer than this to those around them */
	double spike;    /* two points have been so much worse than those around them */
	size_t points;   /* that were looked at */
	size_t in_level; /* the newest of them, which made the level */
	bool is_exact;
	double residuals[LEVEL_POINTS]; /* of those that were looked at */
} Level;

/* `worse` is 1 or -1 for the side that is, or 0 for both. The level is known to start no earlier
 * than the point `since`. `n` is at least 1. */
Level level_of(const double *values, size_t n, int worse, size_t since);

/* Whether the newest values repeat exactly, and there has been no spike. */
bool is_exact_series(const double *values, size_t n);

/* How many times its noise each of `runs` must be off, so that among so many series an unchanged
 * one seldom is. `repeated` is the part of a run's error that a rerun repeats. */
double level_bar(size_t points, size_t runs, double repeated, size_t series);
/* Past the bar by so many times the noise, nine in ten changes are found. */
extern const double level_sure_margin;

/* What several runs all show, or all but a third of many. */
typedef struct {
	size_t run;    /* the one nearest to no change */
	double change; /* its change, or 0 if they are not all on one side */
} SharedChange;

SharedChange shared_change(const double *changes, size_t n);

static inline bool is_on_worse_side(double change, int worse)
{
	return worse ? change * worse > 0 : change != 0;
}
