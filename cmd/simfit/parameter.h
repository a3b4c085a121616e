/* A parameter, and the scale from 0 to 1 on which the search moves it. The scale is logarithmic if
 * both bounds are positive, since a log ratio is then nearly linear in it. */
#pragma once

#include "base/mem.h"

enum { MAX_PARAMETERS = 32 };

typedef struct {
	const char *name;
	double low, high, start;
	bool integer;
	double coarseness; /* what the fine step is multiplied by: 1 unless the results jitter */
} Parameter;

/* Reads NAME=LOW:HIGH[:START]. It is an integer if its name is among `integers`. */
Parameter parameter_parse(const char *argument, Strings integers);

double place_of(const Parameter *parameter, double value);
/* Within the bounds, and rounded: whole for an integer, else to a few digits finer than matters. */
double value_at(const Parameter *parameter, double place);
/* The value that lies `distance` along the scale from `value`, or at least 1 for an integer. */
double value_beside(const Parameter *parameter, double value, double distance);
/* A distance short enough to give a slope, and long enough to rise above a simulator's rounding. */
double fine_step(const Parameter *parameter, double value);
/* A distance that the rounding of value_at() never exceeds. */
double resolution_at(const Parameter *parameter, double value);
