#include "jitter.h"

#include <math.h>

#include "stats/summary.h"

/* A nudge is this share of a fine step. */
static const double nudge = 0.01;
/* Less than this may be the rounding of a result, or a bend in the response. */
static const double least_jitter = 0.0001;
/* A fine step of the usual length rises well above this much. */
static const double harmless_jitter = 0.0004;
/* Four standard deviations, as a multiple of the median size. */
static const double widest_jitter = 6;
/* A longer step would measure the bend of the response as much as its slope. */
static const double greatest_coarseness = 25;

static const Pass *nudged(const Fit *fit, const Pass *from, size_t j, double direction)
{
	const Parameter *parameter = fit_parameter(fit, j);
	Point point = from->point;
	point.value[j] = value_beside(parameter, point.value[j],
	                              direction * nudge * fine_step(parameter, point.value[j]));
	return pass_at(fit->calibration, &point);
}

/* The median change that the slope does not account for. A median, since a result that is rounded
 * jumps in a few rows however short the step. */
static double unexplained_change(const Fit *fit, size_t j, const Pass *from, const Pass *to)
{
	if (!to->errors)
		return 0;
	const Parameter *parameter = fit_parameter(fit, j);
	double run =
	    place_of(parameter, to->point.value[j]) - place_of(parameter, from->point.value[j]);
	double *changes = xcalloc(fit->rows, sizeof *changes);
	for (size_t row = 0; row < fit->rows; row++)
		changes[row] = fabs(to->errors[row] - from->errors[row] - run * fit_slope(fit, j)[row]);
	double typical = median_of(changes, fit->rows);
	free(changes);
	return typical;
}

static double jitter_along(const Fit *fit, const Pass *from, size_t j)
{
	double direction = place_of(fit_parameter(fit, j), from->point.value[j]) < 0.5 ? 1 : -1;
	const Pass *near = nudged(fit, from, j, direction);
	double jitter = unexplained_change(fit, j, from, near);
	if (jitter <= least_jitter)
		return 0;
	/* One jump may be the edge of a stair. */
	jitter = fmin(jitter, unexplained_change(fit, j, near, nudged(fit, near, j, direction)));
	return jitter > least_jitter ? jitter : 0;
}

double allow_for_jitter(Fit *fit, const Pass *around)
{
	take_slopes(fit, around, REACH_NONE);
	size_t smooth = 0;
	while (smooth < fit->count && !fit->smooth[smooth])
		smooth++;
	double jitter = smooth < fit->count ? jitter_along(fit, around, smooth) : 0;
	for (size_t j = 0; jitter > harmless_jitter && j < fit->count; j++)
		if (!fit_parameter(fit, j)->integer)
			fit->calibration->parameters.at[j].coarseness =
			    fmin(jitter / harmless_jitter, greatest_coarseness);
	fit->calibration->slack = widest_jitter * jitter;
	return jitter;
}
