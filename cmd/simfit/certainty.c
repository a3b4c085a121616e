/*
 * A smooth parameter has the usual interval of least squares, from the part of its slope that the
 * other slopes cannot imitate. Any other is walked each way until the cost, with the others
 * following, has risen by as much as it does at the end of such an interval. Slopes tell how far
 * the others can follow only over a short way, so where they do most of the following it is tried
 * for real, and their own intervals grow to hold the values that they took.
 */
#include "certainty.h"

#include <math.h>

#include "stats/distribution.h"

static const double uniform_variance = 1.0 / 12;
/* An interval over more of the scale than this says little that the bounds did not. */
static const double widest_useful = 0.5;
/* Following is tried for real if it is expected to leave under this share of a rise in cost. */
static const double share_left_by_followers = 0.1;
enum { FOLLOWING_STEPS = 4 };

static Basis other_slopes(const Fit *fit, size_t except)
{
	Basis basis = {.length = fit->rows};
	for (size_t j = 0; j < fit->count; j++)
		if (j != except)
			basis_add(&basis, fit_slope(fit, j), LEAST_OWN_SHARE);
	return basis;
}

/* However well the rows match, they are no more exact
 * than the last digit that the simulator prints. */
double allowed_rise(const Fit *fit, const Pass *best)
{
	Basis all = other_slopes(fit, NOT_FOUND);
	free(all.units.at);
	if (fit->rows <= all.rank)
		return NAN;
	double spare = (double)(fit->rows - all.rank), t = t_quantile(1 - TAIL_OF_95, spare);
	const double *grains = fit->calibration->grains;
	double rounding = dot_product(grains, grains, fit->rows) / (double)fit->rows * uniform_variance;
	return t * t * fmax(cost_of(fit, best) / spare, rounding);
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
	double reach = sqrt(rise) / size + fabs(step_advised(fit, best, best, j)) +
	               resolution_at(parameter, value);
	return (Certainty){.low = fmin(value, value_beside(parameter, value, -reach)),
	                   .high = fmax(value, value_beside(parameter, value, reach))};
}

typedef struct {
	const Fit *fit;
	const Pass *best;
	double rise;
	Point least, most; /* of the values that the parameters took in following */
} IntervalSearch;

static double expected_cost(const Fit *fit, const Pass *pass, size_t j)
{
	double *errors = own_part(pass->errors, other_slopes(fit, j));
	double cost = dot_product(errors, errors, fit->rows);
	free(errors);
	return cost;
}

/* Moves the smooth parameters to make up for the one that has walked, while that gains. */
static const Pass *follow(const IntervalSearch *search, const Pass *pass)
{
	const Fit *fit = search->fit;
	double good_enough = cost_of(fit, search->best) + search->rise;
	for (int step = 0; step < FOLLOWING_STEPS; step++) {
		Point point = pass->point;
		for (size_t j = 0; j < fit->count; j++) {
			double distance = step_advised(fit, search->best, pass, j);
			if (distance != 0)
				point.value[j] = value_beside(fit_parameter(fit, j), point.value[j], distance);
		}
		const Pass *next = pass_at(fit->calibration, &point);
		if (cost_of(fit, next) >= cost_of(fit, pass))
			break;
		pass = next;
		if (cost_of(fit, pass) <= good_enough)
			break;
	}
	return pass;
}

static void note_followers(IntervalSearch *search, const Pass *pass)
{
	for (size_t j = 0; j < search->fit->count; j++) {
		if (search->fit->smooth[j]) {
			search->least.value[j] = fmin(search->least.value[j], pass->point.value[j]);
			search->most.value[j] = fmax(search->most.value[j], pass->point.value[j]);
		}
	}
}

static bool is_ruled_out(IntervalSearch *search, const ParameterWalk *walk)
{
	const Fit *fit = search->fit;
	if (!walk->last->errors || responds_alike(fit, search->best, walk->last))
		return false;
	if (isnan(search->rise))
		return true;
	double least = cost_of(fit, search->best), limit = least + search->rise;
	double alone = cost_of(fit, walk->last),
	       expected = expected_cost(fit, walk->last, walk->parameter);
	if (alone <= limit || expected - least > share_left_by_followers * (alone - least))
		return expected > limit;
	const Pass *followed = follow(search, walk->last);
	if (fmin(expected, cost_of(fit, followed)) > limit)
		return true;
	note_followers(search, followed);
	return false;
}

static Certainty by_walking(IntervalSearch *search, size_t j)
{
	const Fit *fit = search->fit;
	const Pass *best = search->best;
	const Parameter *parameter = fit_parameter(fit, j);
	ParameterWalk walks[] = {walk_from(fit, best, j, DOWNWARD), walk_from(fit, best, j, UPWARD)};
	bool ruled_out[DIRECTIONS] = {false};
	while (walks_advance(fit, best, walks, DIRECTIONS))
		for (Direction direction = DOWNWARD; direction < DIRECTIONS; direction++)
			if (!walks[direction].ended && is_ruled_out(search, &walks[direction]))
				walks[direction].ended = ruled_out[direction] = true;
	Certainty certainty = {.low = parameter->low, .high = parameter->high};
	double inward = parameter->integer ? 1 : 0;
	if (ruled_out[DOWNWARD])
		certainty.low = walks[DOWNWARD].last->point.value[j] + inward;
	if (ruled_out[UPWARD])
		certainty.high = walks[UPWARD].last->point.value[j] - inward;
	for (Direction direction = DOWNWARD; direction < DIRECTIONS; direction++)
		if (walks[direction].last != best && responds_alike(fit, best, walks[direction].last))
			certainty.undetermined = true; /* nothing changes from here to the bound */
	if (isnan(search->rise))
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
	IntervalSearch search = {fit, best, allowed_rise(fit, best), best->point, best->point};
	for (size_t j = 0; j < fit->count; j++)
		certainties[j] =
		    fit->smooth[j] ? from_slope(fit, best, j, search.rise) : by_walking(&search, j);
	for (size_t j = 0; j < fit->count; j++) {
		const Parameter *parameter = fit_parameter(fit, j);
		Certainty *certainty = &certainties[j];
		if (!isnan(certainty->low)) {
			certainty->low = fmin(certainty->low, search.least.value[j]);
			certainty->high = fmax(certainty->high, search.most.value[j]);
		}
		double width = place_of(parameter, certainty->high) - place_of(parameter, certainty->low);
		certainty->undetermined |= width > widest_useful;
		certainty->beside_failure = is_beside_failure(fit, best, j);
	}
}
