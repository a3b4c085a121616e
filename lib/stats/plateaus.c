#include "stats/plateaus.h"

#include <math.h>

#include "base/arithmetic.h"
#include "stats/steps.h"

bool is_noiseless(const double *values, size_t n)
{
	/* The readings of a coarse timer repeat too, but they also return to a value just left. */
	enum { RECENT = 8, POINTS_PER_REPEAT = 3, REPEATS_PER_RETURN = 4 };
	size_t repeats = 0, returns = 0;
	for (size_t i = 1; i < n; i++) {
		size_t back = 1, limit = size_min(i, RECENT);
		while (back <= limit && values[i - back] != values[i])
			back++;
		if (back == 1)
			repeats++;
		else if (back <= limit)
			returns++;
	}
	return repeats >= 2 && repeats * POINTS_PER_REPEAT > n &&
	       returns * REPEATS_PER_RETURN <= repeats;
}

static bool is_spike(const double *values, size_t n, size_t i)
{
	return i && i + 1 < n && values[i] != values[i - 1] && values[i - 1] == values[i + 1];
}

/* How many equal values make a level. If spikes are common, a row of them must be too unlikely. */
static size_t shortest_level(const double *values, size_t n)
{
	static const double unlikely = 0.01;
	enum { POINTS_PER_RARE_SPIKE = 100 };
	size_t spikes = 0;
	for (size_t i = 0; i < n; i++)
		if (is_spike(values, n, i))
			spikes++;
	if (spikes <= 1 + n / POINTS_PER_RARE_SPIKE)
		return 1;
	return (size_t)ceil(log(unlikely / (double)n) / log((double)spikes / (double)n));
}

/* Notes the steps from the end of one plateau, at `from`, to the start of the next, at `to`. */
static void step_between(const double *values, size_t n, size_t from, size_t to, bool spiky,
                         Sizes *places)
{
	if (to - from >= FEWEST_NOISY_POINTS)
		return;
	if (spiky) {
		if (from && to < n && values[from - 1] != values[to])
			PUSH(*places, to);
		return;
	}
	for (size_t i = from ? from : 1; i <= to && i < n; i++) {
		if (is_spike(values, n, i))
			i++;
		else if (values[i] != values[i - 1])
			PUSH(*places, i);
	}
}

Sizes exact_steps(const double *values, size_t n)
{
	Sizes places = {0};
	if (!is_noiseless(values, n))
		return places;
	size_t shortest = shortest_level(values, n), plateau_end = 0;
	for (size_t start = 0, end = 0; start < n; start = end) {
		while (end < n && values[end] == values[start])
			end++;
		if (end - start > 1 && end - start >= shortest) {
			step_between(values, n, plateau_end, start, shortest > 1, &places);
			plateau_end = end;
		}
	}
	step_between(values, n, plateau_end, n, shortest > 1, &places);
	return places;
}
