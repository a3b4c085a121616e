/* How the errors of the rows being fitted respond to the parameters, found by probing. */
#pragma once

#include "passes.h"
#include "stats/basis.h"

/* A slope that differs from a mix of the others by less than this share of itself cannot be told
 * from them: differences over a fine step are not more accurate than that. */
#define LEAST_OWN_SHARE 0.005

typedef enum { DOWNWARD, UPWARD, DIRECTIONS } Direction;

/* One fit. Vectors have an element for each row, which is 0 for a row that is held out. */
typedef struct {
	Calibration *calibration;
	const bool *held_out; /* NULL for none */
	size_t rows, count;   /* of all rows, and of parameters */

	bool stepped[MAX_PARAMETERS]; /* has been seen to do nothing over a fine step */
	/* As of the last take_slopes(): */
	bool smooth[MAX_PARAMETERS];
	double *slopes; /* a vector for each parameter, along its scale from 0 to 1 */
} Fit;

Fit fit_start(Calibration *calibration, const bool *held_out);
void fit_release(Fit *fit);

static inline const Parameter *fit_parameter(const Fit *fit, size_t j)
{
	return &fit->calibration->parameters.at[j];
}
static inline double *fit_slope(const Fit *fit, size_t j)
{
	return fit->slopes + j * fit->rows;
}

/* The sum of the squared errors; INFINITY for a pass that failed. */
double cost_of(const Fit *fit, const Pass *pass);
void copy_errors(const Fit *fit, const Pass *pass, double *vector);
/* Whether both passes succeeded, with the same errors but for jitter. */
bool responds_alike(const Fit *fit, const Pass *a, const Pass *b);
/* Whether the parameter is at a bound, and its slope leads out of it. */
bool is_pinned(const Fit *fit, const Pass *pass, size_t j);

/* How far to look for the slope of a parameter that is not smooth here. */
typedef enum { REACH_NONE, REACH_NEARBY, REACH_BOUNDS } ProbeReach;

void take_slopes(Fit *fit, const Pass *from, ProbeReach reach);
/* What is left of the vector outside the basis, which is released. The caller frees it. */
double *own_part(const double *vector, Basis basis);
/* Of the slopes of the smooth parameters that are free to move, but for number `except`. */
Basis free_slopes(const Fit *fit, const Pass *from, size_t except);

/* How far along its scale a smooth parameter should move from `pass`, going by the slopes that
 * were taken at `from`, if the other smooth ones move too. */
double step_advised(const Fit *fit, const Pass *from, const Pass *pass, size_t j);

/* A walk from a pass along one parameter, in steps that double. */
typedef struct {
	size_t parameter;
	double distance;  /* of the next probe, with its sign */
	const Pass *last; /* at first, the pass that it starts from */
	bool ended;       /* by its owner, or at the bound */
} ParameterWalk;

ParameterWalk walk_from(const Fit *fit, const Pass *from, size_t j, Direction direction);
/* Takes a step of each walk that has not ended, all together. False if none could be taken. */
bool walks_advance(const Fit *fit, const Pass *from, ParameterWalk *walks, size_t count);
