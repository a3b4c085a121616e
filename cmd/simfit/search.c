/*
 * MINPACK's Levenberg-Marquardt does the descending. It knows no bounds, so its points are moved
 * back inside them, and a parameter that presses on one shows it no slope.
 *
 * It also needs slopes, which a parameter lacks where the simulator rounds it, or while something
 * else is the bottleneck. The first descent gives those a slope over a long step. After that they
 * stand still while the smooth ones descend, and move by hops: to the nearest value on either side
 * at which anything changes, alone or two at a time.
 */
#include "search.h"

#include <cminpack.h>
#include <limits.h>
#include <math.h>

#include "base/arithmetic.h"

/* A pass is dear, so the search ends when the cost falls by less than this share of itself, a step
 * is this short, or the errors are too small to matter. */
static const double least_gain = 1e-4, shortest_move = 1e-6, negligible_error = 1e-6;
/* MINPACK measures steps against the size of the point, so the scale is shifted away from 0, and
 * its first step is at most this share of that size. */
static const double scale_shift = 1, first_step = 0.25;
static const double error_of_failure = 1e10;
enum { SLOPES_WANTED = 2, STOP = -1, GIVEN_SCALING = 2, HOPS_TRIED = 3 };

typedef struct {
	Fit *fit;
	const Pass *current; /* MINPACK's accepted point */
	const Pass *best;
	ProbeReach reach;
	double x[MAX_PARAMETERS], x_of_current[MAX_PARAMETERS];
} Descent;

static bool is_exact(const Fit *fit, const Pass *pass)
{
	return sqrt(cost_of(fit, pass) / (double)fit->rows) < negligible_error;
}

static bool gains_on(const Fit *fit, double cost, const Pass *pass)
{
	return cost < cost_of(fit, pass) * (1 - least_gain);
}

static void stand_at(Descent *descent, const Pass *pass)
{
	descent->current = pass;
	for (size_t j = 0; j < descent->fit->count; j++)
		descent->x[j] = descent->x_of_current[j] =
		    scale_shift + place_of(fit_parameter(descent->fit, j), pass->point.value[j]);
}

static const Pass *pass_for(const Descent *descent, const double *x)
{
	Point point = descent->current->point;
	for (size_t j = 0; j < descent->fit->count; j++)
		if (x[j] != descent->x_of_current[j])
			point.value[j] = value_at(fit_parameter(descent->fit, j), x[j] - scale_shift);
	return pass_at(descent->fit->calibration, &point);
}

/* `length` exceeds the number of rows if there are more parameters; the rest is 0. */
static int answer_minpack(void *context, int length, int count, const double *x, double *errors,
                          double *jacobian, int stride, int wanted)
{
	Descent *descent = context;
	Fit *fit = descent->fit;
	const Pass *pass = pass_for(descent, x);
	if (wanted == SLOPES_WANTED) {
		stand_at(descent, pass);
		take_slopes(fit, pass, descent->reach);
		memset(jacobian, 0, (size_t)stride * (size_t)count * sizeof *jacobian);
		for (size_t j = 0; j < fit->count; j++)
			if (!is_pinned(fit, pass, j))
				memcpy(jacobian + j * (size_t)stride, fit_slope(fit, j),
				       fit->rows * sizeof *jacobian);
	} else {
		for (int i = 0; i < length; i++)
			errors[i] = pass->errors ? 0 : error_of_failure;
		if (pass->errors)
			copy_errors(fit, pass, errors);
		if (cost_of(fit, pass) < cost_of(fit, descent->best))
			descent->best = pass;
	}
	return fit->calibration->out_of_passes || is_exact(fit, pass) ? STOP : 0;
}

static const Pass *descend(Fit *fit, const Pass *from, ProbeReach reach)
{
	if (!from->errors || !fit->count)
		return from;
	Descent descent = {.fit = fit, .best = from, .reach = reach};
	stand_at(&descent, from);
	size_t length = size_max(fit->rows, fit->count);
	double *errors = xcalloc(length, sizeof *errors), *spare = xcalloc(length, sizeof *spare);
	double *jacobian = xcalloc(length * fit->count, sizeof *jacobian);
	double scaling[MAX_PARAMETERS], work[4][MAX_PARAMETERS];
	int pivots[MAX_PARAMETERS], evaluations, jacobians;
	for (size_t j = 0; j < fit->count; j++)
		scaling[j] = 1;
	lmder(answer_minpack, &descent, (int)length, (int)fit->count, descent.x, errors, jacobian,
	      (int)length, least_gain, shortest_move, 0, INT_MAX, scaling, GIVEN_SCALING, first_step, 0,
	      &evaluations, &jacobians, pivots, work[0], work[1], work[2], work[3], spare);
	free(errors);
	free(spare);
	free(jacobian);
	return descent.best;
}

typedef struct {
	Point point;
	double expected_cost; /* once the smooth parameters have followed */
} Hop;

typedef VEC(Hop) Hops;

static int by_expected_cost(const void *left, const void *right)
{
	const Hop *a = left, *b = right;
	return compare_doubles(a->expected_cost, b->expected_cost);
}

/* Walks each way from each parameter that is not smooth, until the errors change. */
static size_t find_neighbours(const Fit *fit, const Pass *from, ParameterWalk *walks)
{
	size_t count = 0;
	for (size_t j = 0; j < fit->count; j++)
		for (Direction direction = DOWNWARD; !fit->smooth[j] && direction < DIRECTIONS; direction++)
			walks[count++] = walk_from(fit, from, j, direction);
	while (walks_advance(fit, from, walks, count))
		for (size_t i = 0; i < count; i++)
			walks[i].ended |= !responds_alike(fit, from, walks[i].last);
	size_t found = 0;
	for (size_t i = 0; i < count; i++)
		if (walks[i].last->errors && !responds_alike(fit, from, walks[i].last))
			walks[found++] = walks[i];
	return found;
}

/* To both neighbours at once, whose effects are taken to add up; `b` may be `a`. */
static Hop plan_hop(const Fit *fit, const Pass *from, const Basis *followers,
                    const ParameterWalk *a, const ParameterWalk *b)
{
	Hop hop = {a->last->point, 0};
	hop.point.value[b->parameter] = b->last->point.value[b->parameter];
	double *errors = xcalloc(fit->rows, sizeof *errors);
	Pass expected = {.errors = errors};
	for (size_t row = 0; row < fit->rows; row++)
		errors[row] =
		    a->last->errors[row] + (a == b ? 0 : b->last->errors[row] - from->errors[row]);
	copy_errors(fit, &expected, errors);
	basis_remove(followers, errors);
	hop.expected_cost = dot_product(errors, errors, fit->rows);
	free(errors);
	return hop;
}

static Hops promising_hops(Fit *fit, const Pass *from)
{
	ParameterWalk neighbours[DIRECTIONS * MAX_PARAMETERS];
	take_slopes(fit, from, REACH_NONE);
	size_t count = find_neighbours(fit, from, neighbours);
	Basis followers = free_slopes(fit, from, NOT_FOUND);
	Hops hops = {0};
	for (size_t a = 0; a < count; a++) {
		for (size_t b = a; b < count; b++) {
			if (b != a && neighbours[a].parameter == neighbours[b].parameter)
				continue;
			Hop hop = plan_hop(fit, from, &followers, &neighbours[a], &neighbours[b]);
			if (gains_on(fit, hop.expected_cost, from))
				PUSH(hops, hop);
		}
	}
	free(followers.units.at);
	if (hops.n)
		qsort(hops.at, hops.n, sizeof *hops.at, by_expected_cost);
	return hops;
}

/* NULL if no hop gains. */
static const Pass *hop_from(Fit *fit, const Pass *from)
{
	Hops hops = promising_hops(fit, from);
	const Pass *better = NULL;
	for (size_t i = 0; !better && i < hops.n && i < HOPS_TRIED; i++) {
		const Pass *landed = descend(fit, pass_at(fit->calibration, &hops.at[i].point), REACH_NONE);
		if (gains_on(fit, cost_of(fit, landed), from))
			better = landed;
	}
	free(hops.at);
	return better;
}

static const Pass *search_numbers(Fit *fit, const Pass *start)
{
	const Pass *best = descend(fit, descend(fit, start, REACH_BOUNDS), REACH_NONE);
	for (const Pass *better;
	     best->errors && !is_exact(fit, best) && (better = hop_from(fit, best));)
		best = better;
	return best;
}

const Pass *search(Fit *fit, const Pass *start, double *costs)
{
	const Pass *best = start;
	Fit chosen = *fit, fresh = *fit;
	for (Point point = start->point; point.combination < combinations_of(fit->calibration->choices);
	     point.combination++) {
		*fit = fresh;
		const Pass *found = search_numbers(fit, pass_at(fit->calibration, &point));
		costs[point.combination] = cost_of(fit, found);
		if (!point.combination || cost_of(fit, found) < cost_of(fit, best)) {
			best = found;
			chosen = *fit;
		}
	}
	*fit = chosen;
	return best;
}
