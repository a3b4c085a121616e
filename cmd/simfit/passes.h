/* Passes of the simulator over the hardware's table. No point is run twice. */
#pragma once

#include "choice.h"
#include "parameter.h"
#include "sim/simulator.h"

typedef struct {
	double value[MAX_PARAMETERS];
	size_t combination; /* of the choices */
} Point;

typedef struct {
	Point point;
	/* log(simulated / measured) for each term. NULL unless every term has one: a point at which a
	 * row is lost must not look better for it. */
	const double *errors;
} Pass;

typedef struct {
	const char *measured, *simulated;
} FittedMetric;

/* A row's measurement of one metric. The search knows only these, and calls them rows. */
typedef struct {
	size_t row, metric;
} FitTerm;

/* The rows are those that were measured, and that the simulator did not skip at the start. */
typedef struct {
	const Simulator *simulator;
	VEC(Parameter) parameters;
	Choices choices;
	VEC(FittedMetric) metrics; /* if there are none, calibration_start() chooses one */
	size_t max_passes;

	VEC(Record) rows;
	VEC(FitTerm) terms;
	size_t rows_left_out;
	Cautions cautions; /* of the results at the start */
	/* For each term, the finest last digit of its results away from the start, as a share of the
	 * result; 0 while no pass has changed it. */
	double *grains;
	double slack; /* errors that differ by no more are alike: 0 unless the results jitter */
	Map points;
	VEC(const Pass *) passes;
	size_t failed_passes;
	const char *first_failure;
	bool out_of_passes;
	double least_error_factor;
} Calibration;

/* Reads the table and runs the starting point. Dies if a job fails there, or no row is left. */
const Pass *calibration_start(Calibration *calibration, Operands files);
/* Runs the points together, so that pass_at() finds them done. */
void run_together(Calibration *calibration, const Point *points, size_t count);
/* Past `max_passes`, a new point has no errors, and `out_of_passes` is set. */
const Pass *pass_at(Calibration *calibration, const Point *point);
/* Of the terms of one metric. */
double metric_error_factor(const Calibration *calibration, const Pass *pass, size_t metric);
/* exp of the mean absolute error. */
double error_factor_of(const double *errors, size_t count);
