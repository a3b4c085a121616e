/*
 * A ramp is a straight line between two levels. One is fitted by least squares over a level, a
 * shift or two shifts, and replaces them if it is likelier, allowing for what each has to adjust.
 */
#include <math.h>

#include "stats/noise.h"
#include "stats/noisy.h"

enum { SHORTEST_RAMP = 6 };

/* What a ramp must gain beyond a step. A short one can mimic a step in noise, and so needs more. */
static double extra_evidence(const Shift *ramp, size_t points)
{
	static const double if_short = 5, if_long = 1, long_share = 0.6;
	return (double)(ramp->last - ramp->first) > long_share * (double)points ? if_long : if_short;
}

/* Running totals from the start of a stretch of the values less their mean, and of those times
 * their place. */
typedef struct {
	const double *values, *moments;
	size_t n;
} RampTotals;

typedef struct {
	size_t first, last;
	double explained; /* the sum of squares */
	double rise, mean_progress;
} RampFit;

static void try_ramp(const RampTotals *totals, size_t first, size_t last, RampFit *best)
{
	if (first < 1 || first >= totals->n || last >= totals->n || last < first + SHORTEST_RAMP)
		return;
	double length = (double)(last - first + 1), beyond = (double)(totals->n - last - 1);
	double sum = (length + 1) / 2 + beyond;
	double squares = (length + 1) * (2 * length + 1) / (6 * length) + beyond;
	double on_ramp = totals->values[last + 1] - totals->values[first];
	double moment = totals->moments[last + 1] - totals->moments[first];
	double product = (moment - (double)(first - 1) * on_ramp) / length - totals->values[last + 1];
	double rise = product / (squares - sum * sum / (double)totals->n);
	if (rise * product > best->explained)
		*best = (RampFit){first, last, rise * product, rise, sum / (double)totals->n};
}

/* Tries a coarse grid of ends, then ever finer ones about the best. */
static RampFit search_ends(const RampTotals *totals)
{
	enum { GRID = 16, REACH = 2 };
	RampFit best = {0};
	size_t stride = totals->n / GRID + 1;
	for (size_t first = 1; first < totals->n; first += stride)
		for (size_t back = 1; back < totals->n - first; back += stride)
			try_ramp(totals, first, totals->n - back, &best);
	for (; stride && best.first; stride /= 2) {
		/* An end that wraps below 0 is out of range, and so is passed over. */
		size_t first = best.first - REACH * stride, last = best.last - REACH * stride;
		for (size_t i = 0; i <= (size_t)2 * REACH; i++)
			for (size_t j = 0; j <= (size_t)2 * REACH; j++)
				try_ramp(totals, first + i * stride, last + j * stride, &best);
	}
	return best;
}

/* False if no ramp is worth testing. */
static bool fit_ramp(const NoisySeries *series, size_t from, size_t to, Shift *ramp)
{
	size_t n = to - from;
	double *plain = series->residuals, *values = series->scratch, *moments = values + n + 1;
	double mean = 0, squares = 0;
	for (size_t i = 0; i < n; i++) {
		plain[i] =
		    series->logarithmic ? exp(series->despiked[from + i]) : series->despiked[from + i];
		mean += plain[i] / (double)n;
	}
	values[0] = moments[0] = 0;
	for (size_t i = 0; i < n; i++) {
		double value = plain[i] - mean;
		values[i + 1] = values[i] + value;
		moments[i + 1] = moments[i] + value * (double)i;
		squares += value * value;
	}
	RampFit fit = search_ends(&(RampTotals){values, moments, n});
	double before = mean - fit.rise * fit.mean_progress, after = before + fit.rise;
	*ramp = (Shift){.first = from + fit.first,
	                .last = from + fit.last,
	                .earliest = from + fit.first,
	                .latest = from + fit.first,
	                .before = before * series->unit,
	                .after = after * series->unit};
	bool promising = fit.explained > squares * -expm1(-2 * series->evidence / (double)n);
	return fit.first && promising && fabs(fit.rise) >= series->least_change * fabs(before) &&
	       (!series->logarithmic || fmin(before, after) > 0);
}

static double scaled(const NoisySeries *series, double level)
{
	return series->logarithmic ? log(level / series->unit) : level / series->unit;
}

/* The log-likelihood of the points with these shifts, less the evidence that each needs. */
static double merit(const NoisySeries *series, size_t from, size_t to, const Shift *shifts,
                    size_t count)
{
	const double *y = series->values;
	double cost = 0;
	for (size_t s = 0, i = from; s <= count; s++) {
		size_t end = s < count ? shifts[s].first : to;
		double level;
		if (s < count && shift_is_ramp(&shifts[s]))
			level = scaled(series, shifts[s].before);
		else if (s && shift_is_ramp(&shifts[s - 1]))
			level = scaled(series, shifts[s - 1].after);
		else
			level = robust_mean(y + i, end - i, series->scratch);
		for (; i < end; i++)
			series->residuals[i] = y[i] - level;
		if (s == count)
			break;
		for (; i < shifts[s].last; i++)
			series->residuals[i] = y[i] - scaled(series, level_on_ramp(&shifts[s], i));
		cost += series->evidence;
		if (shift_is_ramp(&shifts[s]))
			cost += extra_evidence(&shifts[s], to - from);
	}
	return noise_fit(series->residuals + from, to - from, series->scratch).likelihood - cost;
}

/* Puts one ramp for the last `count` of `shifts`, if that is better. The next starts at `to`. */
static bool replace_last(const NoisySeries *series, Shifts *shifts, size_t count, size_t to)
{
	if (shifts->n < count)
		return false;
	size_t kept = shifts->n - count, from = kept ? shifts->at[kept - 1].last : 0;
	const Shift *old = count ? shifts->at + kept : NULL;
	Shift ramp;
	if (to - from < FEWEST_NOISY_POINTS || !fit_ramp(series, from, to, &ramp) ||
	    merit(series, from, to, &ramp, 1) <= merit(series, from, to, old, count))
		return false;
	shifts->n = kept;
	PUSH(*shifts, ramp);
	return true;
}

static bool rises(const Shift *shift)
{
	return shift->after > shift->before;
}

static void join_shifts(const NoisySeries *series, Shifts *shifts)
{
	Shifts joined = {0};
	for (size_t i = 0; i < shifts->n; i++) {
		size_t to = i + 1 < shifts->n ? shifts->at[i + 1].first : series->n;
		bool same_way = joined.n && rises(&LAST(joined)) == rises(&shifts->at[i]);
		PUSH(joined, shifts->at[i]);
		if (!same_way || !replace_last(series, &joined, 2, to))
			replace_last(series, &joined, 1, to);
	}
	free(shifts->at);
	*shifts = joined;
}

/* Returns whether any level held a ramp. */
static bool tilt_levels(const NoisySeries *series, Shifts *shifts)
{
	Shifts more = {0};
	for (size_t i = 0; i <= shifts->n; i++) {
		replace_last(series, &more, 0, i < shifts->n ? shifts->at[i].first : series->n);
		if (i < shifts->n)
			PUSH(more, shifts->at[i]);
	}
	bool found = more.n > shifts->n;
	free(shifts->at);
	*shifts = more;
	return found;
}

void find_ramps(const NoisySeries *series, Shifts *shifts)
{
	enum { MOST_ROUNDS = 3 };
	for (int round = 0; round < MOST_ROUNDS; round++) {
		/* Levels first, or a step in the middle of a slope would be taken into one ramp. */
		bool tilted = tilt_levels(series, shifts);
		if (tilted || !round)
			join_shifts(series, shifts);
		if (!tilted)
			break;
	}
}
