/* Where the level of a series changed. steptest(1) describes the method and its error rates. */
#pragma once

#include "base/mem.h"

/* With fewer points than this, only a series with no noise can be judged. */
enum { FEWEST_NOISY_POINTS = 8 };

/* A change of level: a step if `first` is `last`, else a ramp over those points. */
typedef struct {
	size_t first, last;      /* the first point off the old level, and the first at the new one */
	size_t earliest, latest; /* where else `first` may well be */
	double before, after;
	bool exact; /* there is no noise around it */
} Shift;

typedef VEC(Shift) Shifts;

/* A step whose place is certain. Its levels are not set. */
static inline Shift step_at(size_t place)
{
	return (Shift){.first = place, .last = place, .earliest = place, .latest = place};
}

static inline bool shift_is_ramp(const Shift *shift)
{
	return shift->last > shift->first;
}

/* The level at a point from the ramp's first to its last. */
static inline double level_on_ramp(const Shift *ramp, size_t point)
{
	double progress = (double)(point - ramp->first + 1) / (double)(ramp->last - ramp->first + 1);
	return ramp->before * (1 - progress) + ramp->after * progress;
}

/* Changes under these fractions of the level are not reported. */
typedef struct {
	double noisy, exact;
} LeastChange;

#define DEFAULT_LEAST_CHANGE ((LeastChange){.noisy = 0.005, .exact = 0})

/* The shifts in order, which the caller frees, and in `fitted` the level at each point. */
Shifts find_shifts(const double *values, size_t n, LeastChange least, double *fitted);
/* Whether finding no shift in these values says anything. */
bool can_find_shifts(const double *values, size_t n);
