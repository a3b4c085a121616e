/*
 * A smooth parameter has the usual interval of least squares, from the part of its slope that the
 * other slopes cannot imitate. Any other is walked each way until the cost, with the others
 * following, has risen by as much as it does at the end of such an interval.
 */
#include "certainty.h"

#include <math.h>

#include "stats/distribution.h"

static const double upper_tail = 0.975, uniform_variance = 1.0 / 12;
/* An interval over more of the scale than this says little that the bounds did not. */
static const double widest_useful = 0.5;

static Basis other_slopes(const Fit *fit, size_t except)
{
	Basis basis = {.length = fit->rows};
	for (size_t j = 0; j < fit->count; j++)
		if (j != except)
			basis_add(&basis, fit_slope(fit, j), LEAST_OWN_SHARE);
	return basis;
}

/* The rise in cost at the end of an interval. However well the rows match, they are no more exact
 * than the last digit that the simulator prints. */
static double allowed_rise(const Fit *fit, const Pass *best)
{
	Basis all = other_slopes(fit, NOT_FOUND);
	free(all.units.at);
	if (fit->rows <= all.rank)
		return NAN;
	double spare = (double)(fit->rows - all.rank), t = t_quantile(upper_tail, spare);
	const double *grains = fit->calibration->grains;
	double rounding = dot_product(grains, grains, fit->rows) / (double)fit->rows * uniform_variance;
	return t * t * fmax(cost_of(fit, best) / spare, rounding);
}

/* What is left of the vector outside the basis, which is released. The caller frees it. */
static double *own_part(const double *vector, Basis basis)
{
	double *own = xcopy(vector, basis.length, sizeof *own);
	basis_remove(&basis, own);
	free(basis.units.at);
	return own;
}

/* How far along the scale one more step of the search would have gone. */
static double distance_left(const Fit *fit, const Pass *best, size_t j)
{
	if (is_pinned(fit, best, j))
		return 0;
	double *own = own_part(fit_slope(fit, j), free_slopes(fit, best, j));
	double distance = dot_product(own, best->errors, fit->rows) / dot_product(own, own, fit->rows);
	free(own);
	return fabs(distance);
}

static Certainty from_slope(const Fit *fit, const Pass *best, size_t j, double rise)
{
	const Parameter *parameter = fit_parameter(fit, j);
	const double *slope = fit_slope(fit, j);
	double *own = own_part(slope, other_slopes(fit, j));
	double size = sqrt(dot_product(own, own, fit->rows)), value = best->point.value[j];
	free(own);
	if (size <= LEAST_OWN_SHARE * sqrt(dot_product(slope, slope, fit->rows)))
		return (Certainty){parameter->low, parameter->high, .undetermined = true};
	if (isnan(rise))
		return (Certainty){.low = NAN, .high = NAN};
	double reach =
	    sqrt(rise) / size + distance_left(fit, best, j) + resolution_at(parameter, value);
	return (Certainty){.low = fmin(value, value_beside(parameter, value, -reach)),
	                   .high = fmax(value, value_beside(parameter, value, reach))};
}

static bool is_ruled_out(const Fit *fit, const Pass *best, const ParameterWalk *walk, double rise)
{
	if (!walk->last->errors)
		return false;
	double *errors = own_part(walk->last->errors, other_slopes(fit, walk->parameter));
	double cost = dot_product(errors, errors, fit->rows);
	free(errors);
	return !responds_alike(fit, best, walk->last) && !(cost <= cost_of(fit, best) + rise);
}

static Certainty by_walking(const Fit *fit, const Pass *best, size_t j, double rise)
{
	const Parameter *parameter = fit_parameter(fit, j);
	ParameterWalk walks[] = {walk_from(fit, best, j, DOWNWARD), walk_from(fit, best, j, UPWARD)};
	while (walks_advance(fit, best, walks, DIRECTIONS))
		for (Direction direction = DOWNWARD; direction < DIRECTIONS; direction++)
			walks[direction].ended |= is_ruled_out(fit, best, &walks[direction], rise);
	Certainty certainty = {.low = parameter->low, .high = parameter->high};
	double inward = parameter->integer ? 1 : 0;
	if (is_ruled_out(fit, best, &walks[DOWNWARD], rise))
		certainty.low = walks[DOWNWARD].last->point.value[j] + inward;
	if (is_ruled_out(fit, best, &walks[UPWARD], rise))
		certainty.high = walks[UPWARD].last->point.value[j] - inward;
	for (Direction direction = DOWNWARD; direction < DIRECTIONS; direction++)
		if (walks[direction].last != best && responds_alike(fit, best, walks[direction].last))
			certainty.undetermined = true; /* nothing changes from here to the bound */
	if (isnan(rise))
		certainty.low = certainty.high = NAN;
	return certainty;
}

static bool is_beside_failure(const Fit *fit, const Pass *best, size_t j)
{
	if (!fit->calibration->failed_passes)
		return false;
	ParameterWalk walks[] = {walk_from(fit, best, j, DOWNWARD), walk_from(fit, best, j, UPWARD)};
	while (walks_advance(fit, best, walks, DIRECTIONS))
		for (Direction direction = DOWNWARD; direction < DIRECTIONS; direction++)
			walks[direction].ended |= !responds_alike(fit, best, walks[direction].last);
	return !walks[DOWNWARD].last->errors || !walks[UPWARD].last->errors;
}

void assess(Fit *fit, const Pass *best, Certainty *certainties)
{
	take_slopes(fit, best, REACH_NEARBY);
	double rise = allowed_rise(fit, best);
	for (size_t j = 0; j < fit->count; j++) {
		const Parameter *parameter = fit_parameter(fit, j);
		Certainty *certainty = &certainties[j];
		*certainty =
		    fit->smooth[j] ? from_slope(fit, best, j, rise) : by_walking(fit, best, j, rise);
		double width = place_of(parameter, certainty->high) - place_of(parameter, certainty->low);
		certainty->undetermined |= width > widest_useful;
		certainty->beside_failure = is_beside_failure(fit, best, j);
	}
}
