/*
 * On a steep slope no two levels fit, and so the test for a step misses even a large one. A jump is
 * found from the moves between neighbours alone, which a slope hardly changes.
 */
#include <math.h>

#include "stats/noisy.h"

/* Whether the move to `place` is large, and far larger than any other near it. A spike is not,
 * since it has a move back. */
static bool is_jump(const NoisySeries *series, size_t place)
{
	enum { NEAR = 12, TIMES_ANY_OTHER = 3 };
	static const double least_jump = 0.1;
	const double *y = series->values;
	double jump = fabs(y[place] - y[place - 1]);
	if (jump < (series->logarithmic ? log1p(least_jump) : least_jump * fabs(y[place - 1])))
		return false;
	if (place <= NEAR || place + FEWEST_IN_NEWEST > series->n)
		return false;
	for (size_t i = place - NEAR; i < size_min(place + NEAR + 1, series->n); i++)
		if (i != place && TIMES_ANY_OTHER * fabs(y[i] - y[i - 1]) > jump)
			return false;
	return true;
}

void add_jumps(const NoisySeries *series, Shifts *steps)
{
	Shifts all = {0};
	size_t next = 0;
	for (size_t place = 1; place < series->n; place++) {
		for (; next < steps->n && steps->at[next].first < place + FEWEST_IN_LEVEL; next++)
			PUSH(all, steps->at[next]);
		if ((all.n && LAST(all).first + FEWEST_IN_LEVEL > place) || !is_jump(series, place))
			continue;
		Shift jump = step_at(place);
		jump.before = series->values[place - 1];
		jump.after = series->values[place];
		PUSH(all, jump);
	}
	free(steps->at);
	*steps = all;
}
