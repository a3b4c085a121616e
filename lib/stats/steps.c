/*
 * Exact steps cut the series into pieces. In each piece that varies, steps are proposed cheaply,
 * confirmed by likelihood, and then held against ramps. Last, oldest or newest points that are all
 * far off make a level even if they disagree. A level is the median of its points.
 */
#include "stats/steps.h"

#include <math.h>

#include "base/arithmetic.h"
#include "stats/departure.h"
#include "stats/noisy.h"
#include "stats/plateaus.h"
#include "stats/random.h"
#include "stats/sort.h"
#include "stats/summary.h"

/* The gain in log-likelihood that a step must bring. It is the same for any series up to the usual
 * length, so that answers hold still as points arrive, and grows with the logarithm beyond. */
static const double usual_evidence = 8.7;

/* Sets `moves` to the sizes of the moves between neighbours that differ, and counts them. */
static size_t collect_moves(const NoisySeries *series, double *moves)
{
	size_t count = 0;
	for (size_t i = 1; i < series->n; i++)
		if (series->values[i] != series->values[i - 1])
			moves[count++] = fabs(series->values[i] - series->values[i - 1]);
	return count;
}

/* Rounding hides noise, and so makes any other reading look like a change. Where many neighbours
 * are equal, this puts back as much noise as one tick can hide. */
static void undo_rounding(const NoisySeries *series, size_t moves)
{
	enum { POINTS_PER_TIE = 8 };
	if ((series->n - 1 - moves) * POINTS_PER_TIE < series->n)
		return;
	double tick = select_rank(series->scratch, moves, moves / 4);
	Random random = {0};
	for (size_t i = 0; i < series->n; i++)
		series->values[i] += tick * ((double)random_bits(&random) / (double)UINT64_MAX - 0.5);
}

static void despike(const NoisySeries *series)
{
	enum { SIDE = 2, MOVES_ALLOWED = 2 };
	size_t n = series->n, moves = collect_moves(series, series->scratch);
	double reach = moves ? MOVES_ALLOWED * select_rank(series->scratch, moves, moves / 2) : 0;
	for (size_t i = 0; i < n; i++) {
		/* Near the ends the window narrows, so that a newest level of two points is left alone. */
		size_t centre = size_min(i ? i : 1, n - 2);
		size_t side = size_min(SIDE, size_min(centre, n - 1 - centre)), width = 2 * side + 1;
		memcpy(series->scratch, series->values + centre - side, width * sizeof(double));
		double median = select_rank(series->scratch, width, side);
		series->despiked[i] = clamped(series->values[i], median - reach, median + reach);
	}
}

/* Adds the shifts among the values from `from` to `to`. */
static void search_piece(const double *values, size_t from, size_t to, double least_change,
                         Shifts *shifts)
{
	enum { ARRAYS = 5, USUAL_LENGTH = 200 };
	size_t n = to - from;
	double lowest = values[from], highest = lowest;
	for (size_t i = from; i < to; i++) {
		lowest = fmin(lowest, values[i]);
		highest = fmax(highest, values[i]);
	}
	if (n < FEWEST_NOISY_POINTS || lowest == highest)
		return;
	double *memory = xcalloc(n + 1, ARRAYS * sizeof *memory), unit = fmax(-lowest, highest);
	NoisySeries series = {.n = n,
	                      .logarithmic = lowest / unit > 0,
	                      .unit = unit,
	                      .values = memory,
	                      .despiked = memory + n,
	                      .residuals = memory + 2 * n,
	                      .scratch = memory + 3 * n,
	                      .least_change = least_change,
	                      .evidence = usual_evidence + log(fmax((double)n / USUAL_LENGTH, 1))};
	for (size_t i = 0; i < n; i++)
		memory[i] = series.logarithmic ? log(values[from + i] / unit) : values[from + i] / unit;
	size_t moves = collect_moves(&series, series.scratch);
	if (moves)
		undo_rounding(&series, moves);
	despike(&series);
	Sizes proposed = propose_steps(&series);
	Shifts found = confirm_steps(&series, proposed);
	add_jumps(&series, &found);
	find_ramps(&series, &found);
	for (size_t i = 0; i < found.n; i++) {
		Shift shift = found.at[i];
		shift.first += from;
		shift.last += from;
		shift.earliest += from;
		shift.latest += from;
		PUSH(*shifts, shift);
	}
	free(found.at);
	free(proposed.at);
	free(memory);
}

/* The level between two shifts, either of which may be NULL. */
static double level_between(const double *values, size_t n, const Shift *left, const Shift *right)
{
	size_t from = left ? left->last : 0, to = right ? right->first : n;
	if (to - from < FEWEST_NOISY_POINTS && left && shift_is_ramp(left))
		return left->after;
	if (to - from < FEWEST_NOISY_POINTS && right && shift_is_ramp(right))
		return right->before;
	return median_of(values + from, to - from);
}

static void set_levels(const double *values, size_t n, Shifts shifts, double *fitted)
{
	size_t i = 0;
	for (size_t s = 0; s <= shifts.n; s++) {
		Shift *left = s ? &shifts.at[s - 1] : NULL, *right = s < shifts.n ? &shifts.at[s] : NULL;
		double level = level_between(values, n, left, right);
		if (right)
			right->before = level;
		if (left)
			left->after = level;
		for (; left && i < left->last; i++)
			fitted[i] = level_on_ramp(left, i);
		for (; i < (right ? right->first : n); i++)
			fitted[i] = level;
	}
}

Shifts find_shifts(const double *values, size_t n, LeastChange least, double *fitted)
{
	Shifts shifts = {0};
	if (!n)
		return shifts;
	Sizes exact = exact_steps(values, n);
	size_t from = 0;
	for (size_t i = 0; i < exact.n; i++) {
		size_t place = exact.at[i];
		search_piece(values, from, place, least.noisy, &shifts);
		PUSH(shifts, step_at(place));
		LAST(shifts).exact = true;
		from = place;
	}
	search_piece(values, from, n, least.noisy, &shifts);
	free(exact.at);
	set_levels(values, n, shifts, fitted);
	size_t departed = departed_points(values, fitted, shifts.n ? LAST(shifts).last : 0, n);
	if (departed) {
		PUSH(shifts, step_at(n - departed));
		set_levels(values, n, shifts, fitted);
	}
	departed = departed_first_points(values, fitted, shifts.n ? shifts.at[0].first : n);
	if (departed) {
		PUSH(shifts, (Shift){0});
		memmove(shifts.at + 1, shifts.at, (shifts.n - 1) * sizeof *shifts.at);
		shifts.at[0] = step_at(departed);
		set_levels(values, n, shifts, fitted);
	}
	size_t kept = 0;
	for (size_t i = 0; i < shifts.n; i++) {
		Shift shift = shifts.at[i];
		double change = fabs(shift.after - shift.before);
		if (change > 0 && change >= (shift.exact ? least.exact : least.noisy) * fabs(shift.before))
			shifts.at[kept++] = shift;
	}
	shifts.n = kept;
	return shifts;
}

bool can_find_shifts(const double *values, size_t n)
{
	return n >= FEWEST_NOISY_POINTS || is_noiseless(values, n);
}
