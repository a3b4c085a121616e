#include "response.h"

#include <math.h>

/* Where a slope is looked for when the fine step gives none: first across a few stairs, then as
 * far as the bounds. */
static const struct {
	ProbeReach reach;
	double distance;
} wide_steps[] = {
    {REACH_NEARBY, 0.15}, {REACH_NEARBY, -0.15}, {REACH_BOUNDS, 1}, {REACH_BOUNDS, -1}};

Fit fit_start(Calibration *calibration, const bool *held_out)
{
	Fit fit = {.calibration = calibration,
	           .held_out = held_out,
	           .rows = calibration->terms.n,
	           .count = calibration->parameters.n};
	fit.slopes = xcalloc(fit.rows * fit.count, sizeof *fit.slopes);
	return fit;
}

void fit_release(Fit *fit)
{
	free(fit->slopes);
}

static double error_in(const Fit *fit, const Pass *pass, size_t row)
{
	return fit->held_out && fit->held_out[row] ? 0 : pass->errors[row];
}

double cost_of(const Fit *fit, const Pass *pass)
{
	if (!pass->errors)
		return INFINITY;
	double sum = 0;
	for (size_t row = 0; row < fit->rows; row++)
		sum += error_in(fit, pass, row) * error_in(fit, pass, row);
	return sum;
}

void copy_errors(const Fit *fit, const Pass *pass, double *vector)
{
	for (size_t row = 0; row < fit->rows; row++)
		vector[row] = error_in(fit, pass, row);
}

bool responds_alike(const Fit *fit, const Pass *a, const Pass *b)
{
	if (!a->errors || !b->errors)
		return false;
	for (size_t row = 0; row < fit->rows; row++)
		if (fabs(error_in(fit, a, row) - error_in(fit, b, row)) > fit->calibration->slack)
			return false;
	return true;
}

bool is_pinned(const Fit *fit, const Pass *pass, size_t j)
{
	/* A held-out row has no slope, so its error does not count. */
	double gradient = dot_product(fit_slope(fit, j), pass->errors, fit->rows);
	return pass->point.value[j] ==
	       (gradient > 0 ? fit_parameter(fit, j)->low : fit_parameter(fit, j)->high);
}

static Point moved(const Fit *fit, const Pass *from, size_t j, double distance)
{
	Point point = from->point;
	point.value[j] = value_beside(fit_parameter(fit, j), point.value[j], distance);
	return point;
}

/* Runs a probe for each parameter that has a distance, all together. One that cannot move that way
 * gets `from`. */
static void probe(const Fit *fit, const Pass *from, const double *distances, const Pass **found)
{
	Point points[MAX_PARAMETERS] = {0};
	for (size_t j = 0; j < fit->count; j++)
		points[j] = distances[j] != 0 ? moved(fit, from, j, distances[j]) : from->point;
	run_together(fit->calibration, points, fit->count);
	for (size_t j = 0; j < fit->count; j++)
		found[j] = pass_at(fit->calibration, &points[j]);
}

static bool gives_slope(const Fit *fit, const Pass *from, const Pass *to)
{
	return to->errors && !responds_alike(fit, from, to);
}

static void set_slope(const Fit *fit, size_t j, const Pass *from, const Pass *to)
{
	const Parameter *parameter = fit_parameter(fit, j);
	double run =
	    place_of(parameter, to->point.value[j]) - place_of(parameter, from->point.value[j]);
	for (size_t row = 0; row < fit->rows; row++)
		fit_slope(fit, j)[row] = (error_in(fit, to, row) - error_in(fit, from, row)) / run;
}

static void take_fine_slopes(Fit *fit, const Pass *from, bool skip_stepped)
{
	double ahead[MAX_PARAMETERS] = {0}, behind[MAX_PARAMETERS] = {0};
	const Pass *front[MAX_PARAMETERS], *back[MAX_PARAMETERS];
	for (size_t j = 0; j < fit->count; j++) {
		const Parameter *parameter = fit_parameter(fit, j);
		double step = fine_step(parameter, from->point.value[j]);
		if (!parameter->integer && !(skip_stepped && fit->stepped[j]))
			ahead[j] = place_of(parameter, from->point.value[j]) + step > 1 ? -step : step;
	}
	probe(fit, from, ahead, front);
	/* What looks like a slope on one side may be the edge of a stair. */
	for (size_t j = 0; j < fit->count; j++)
		if (!front[j]->errors || (fit->stepped[j] && gives_slope(fit, from, front[j])))
			behind[j] = -ahead[j];
	probe(fit, from, behind, back);
	for (size_t j = 0; j < fit->count; j++) {
		const Pass *to = front[j]->errors ? front[j] : back[j];
		bool flat_behind = back[j] != from && responds_alike(fit, from, back[j]);
		fit->smooth[j] = gives_slope(fit, from, to) && !flat_behind;
		if (fit->smooth[j])
			set_slope(fit, j, from, to);
		else
			fit->stepped[j] = true;
	}
}

void take_slopes(Fit *fit, const Pass *from, ProbeReach reach)
{
	memset(fit->slopes, 0, fit->rows * fit->count * sizeof *fit->slopes);
	take_fine_slopes(fit, from, reach == REACH_BOUNDS);
	bool has_slope[MAX_PARAMETERS];
	memcpy(has_slope, fit->smooth, sizeof has_slope);
	for (size_t i = 0; i < COUNT(wide_steps) && wide_steps[i].reach <= reach; i++) {
		double distances[MAX_PARAMETERS] = {0};
		const Pass *found[MAX_PARAMETERS];
		for (size_t j = 0; j < fit->count; j++)
			distances[j] = has_slope[j] ? 0 : wide_steps[i].distance;
		probe(fit, from, distances, found);
		for (size_t j = 0; j < fit->count; j++) {
			if (gives_slope(fit, from, found[j])) {
				set_slope(fit, j, from, found[j]);
				has_slope[j] = true;
			}
		}
	}
}

double *own_part(const double *vector, Basis basis)
{
	double *own = xcopy(vector, basis.length, sizeof *own);
	basis_remove(&basis, own);
	free(basis.units.at);
	return own;
}

Basis free_slopes(const Fit *fit, const Pass *from, size_t except)
{
	Basis basis = {.length = fit->rows};
	for (size_t j = 0; j < fit->count; j++)
		if (j != except && fit->smooth[j] && !is_pinned(fit, from, j))
			basis_add(&basis, fit_slope(fit, j), LEAST_OWN_SHARE);
	return basis;
}

double step_advised(const Fit *fit, const Pass *from, const Pass *pass, size_t j)
{
	if (!fit->smooth[j] || is_pinned(fit, from, j))
		return 0;
	const double *slope = fit_slope(fit, j);
	double *own = own_part(slope, free_slopes(fit, from, j));
	double size = dot_product(own, own, fit->rows),
	       pull = dot_product(own, pass->errors, fit->rows);
	free(own);
	bool imitated = sqrt(size) <= LEAST_OWN_SHARE * sqrt(dot_product(slope, slope, fit->rows));
	return imitated ? 0 : -pull / size;
}

ParameterWalk walk_from(const Fit *fit, const Pass *from, size_t j, Direction direction)
{
	double step = fine_step(fit_parameter(fit, j), from->point.value[j]);
	return (ParameterWalk){
	    .parameter = j, .distance = direction == UPWARD ? step : -step, .last = from};
}

/* Doubles the distance until it leads somewhere new. False at the bound. */
static bool next_point(const Fit *fit, const Pass *from, ParameterWalk *walk, Point *point)
{
	size_t j = walk->parameter;
	for (;;) {
		*point = moved(fit, from, j, walk->distance);
		bool past_bound = fabs(walk->distance) >= 1;
		walk->distance *= 2;
		if (point->value[j] != walk->last->point.value[j])
			return true;
		if (past_bound)
			return false;
	}
}

bool walks_advance(const Fit *fit, const Pass *from, ParameterWalk *walks, size_t count)
{
	Point points[DIRECTIONS * MAX_PARAMETERS];
	size_t stepping = 0;
	for (size_t i = 0; i < count; i++) {
		walks[i].ended = walks[i].ended || !walks[i].last->errors ||
		                 !next_point(fit, from, &walks[i], &points[stepping]);
		if (!walks[i].ended)
			stepping++;
	}
	if (!stepping)
		return false;
	run_together(fit->calibration, points, stepping);
	for (size_t i = 0, taken = 0; i < count; i++)
		if (!walks[i].ended)
			walks[i].last = pass_at(fit->calibration, &points[taken++]);
	return true;
}
