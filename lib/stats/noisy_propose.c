/* Slides pairs of windows of several widths along the series, and notes where they differ most. */
#include <math.h>

#include "stats/noisy.h"

enum { WIDEST = 96, NARROWEST_FOR_SPREAD = 24 };

/* In standard errors. It is low: a proposal only costs time. */
static const double least_contrast = 3.3;

/* Running totals, so that any window takes one subtraction. */
typedef struct {
	const double *values, *squared_moves;
	size_t n;
} Totals;

/* The difference of the windows that meet at `place`, in standard errors. */
static double contrast_at(const Totals *totals, size_t place, size_t width)
{
	size_t from = step_back(place, width, 0), to = size_min(place + width, totals->n);
	double per_left = 1 / (double)(place - from), per_right = 1 / (double)(to - place);
	double difference = (totals->values[to] - totals->values[place]) * per_right -
	                    (totals->values[place] - totals->values[from]) * per_left;
	from = step_back(place, NARROWEST_FOR_SPREAD, 0);
	to = size_min(place + NARROWEST_FOR_SPREAD, totals->n);
	const double *moves = totals->squared_moves;
	/* The move at the place itself may be the step, and so is no part of the noise. */
	double squares = (moves[to] - moves[place + 1]) + (moves[place] - moves[from]);
	return difference / sqrt(squares / (double)(2 * (to - from)) * (per_left + per_right));
}

static void mark_if_apart(bool *marked, size_t n, size_t place)
{
	for (size_t i = step_back(place, FEWEST_IN_LEVEL - 1, 0);
	     i < size_min(place + FEWEST_IN_LEVEL, n); i++)
		if (marked[i])
			return;
	marked[place] = true;
}

/* Marks the peak of each stretch in which the contrast stays high. */
static void mark_peaks(const Totals *totals, size_t width, bool *marked)
{
	size_t peak = 0, last = totals->n - FEWEST_IN_NEWEST;
	double highest = 0;
	for (size_t place = FEWEST_IN_LEVEL; place <= last; place++) {
		double contrast = contrast_at(totals, place, width);
		bool high = fabs(contrast) > least_contrast;
		if (peak && (contrast * highest < 0 || place > peak + width)) {
			mark_if_apart(marked, totals->n, peak);
			peak = 0;
			highest = 0;
		}
		if (high && fabs(contrast) > fabs(highest)) {
			peak = place;
			highest = contrast;
		}
	}
	if (peak)
		mark_if_apart(marked, totals->n, peak);
}

Sizes propose_steps(const NoisySeries *series)
{
	size_t n = series->n;
	const double *y = series->despiked;
	double *values = series->scratch, *squared_moves = series->scratch + n + 1;
	values[0] = squared_moves[0] = 0;
	for (size_t i = 0; i < n; i++) {
		double move = i ? y[i] - y[i - 1] : 0;
		values[i + 1] = values[i] + (y[i] - y[0]);
		squared_moves[i + 1] = squared_moves[i] + move * move;
	}
	Totals totals = {values, squared_moves, n};
	bool *marked = xcalloc(n, sizeof *marked);
	for (size_t width = FEWEST_IN_LEVEL; width <= size_min(WIDEST, n); width *= 2)
		mark_peaks(&totals, width, marked);
	Sizes places = {0};
	for (size_t i = 0; i < n; i++)
		if (marked[i])
			PUSH(places, i);
	free(marked);
	return places;
}
