#include "doubt.h"

#include <math.h>

#include "base/arithmetic.h"
#include "records/directions.h"
#include "stats/sort.h"

/* Of the newest points about their levels: the size that four in five stay under. */
static double noise_lately(const Timeline *timeline)
{
	enum { LATELY = 12 };
	static const double usual_share = 0.8;
	size_t n = timeline->values.n, count = size_min(n, LATELY);
	double sizes[LATELY];
	for (size_t i = 0; i < count; i++)
		sizes[i] = fabs(timeline->values.at[n - 1 - i] - timeline->fitted[n - 1 - i]);
	sort_doubles(sizes, count);
	return quantile_of_sorted(sizes, count, usual_share);
}

/* How many of the newest points are nearer to the old level, and well off the new one. */
static size_t count_returned(const Timeline *timeline, const Movement *moved, double noise)
{
	enum { TIMES_THE_NOISE = 2 };
	double middle = moved->baseline > 0 && moved->candidate > 0
	                    ? sqrt(moved->baseline) * sqrt(moved->candidate)
	                    : (moved->baseline + moved->candidate) / 2;
	size_t n = timeline->values.n, count = 0;
	for (; count < n - LAST(timeline->shifts).last; count++) {
		double value = timeline->values.at[n - 1 - count];
		if ((value > middle) == (moved->candidate > middle) ||
		    fabs(value - moved->candidate) <= TIMES_THE_NOISE * noise)
			break;
	}
	return count;
}

/* The gain that made the baseline, if it lasted only a few points; else NULL. */
static const Shift *brief_gain_before(const Timeline *timeline, const Movement *moved)
{
	enum { LASTING_POINTS = 10 };
	if (!moved->first_shift || moved->accepted)
		return NULL;
	const Shift *loss = &timeline->shifts.at[moved->first_shift], *gain = loss - 1;
	bool is_brief = loss->first - gain->last < LASTING_POINTS;
	return is_brief && is_improvement(timeline->better, gain->before, gain->after) ? gain : NULL;
}

void doubt_loss(const Timeline *timeline, const Movement *moved, double scatter, Remarks *remarks)
{
	enum { TIMES_ITS_OWN = 2, TIMES_THE_USUAL = 3, FEWEST_IN_RETURN = 2 };
	double step = moved->candidate - moved->baseline;
	if (moved->largest->exact || !is_on_worse_side(step, timeline_worse_side(timeline)))
		return;
	/* Half of all points are within the scatter, and four in five within twice that. */
	double noise = noise_lately(timeline), usual = 2 * scatter * fabs(moved->baseline);
	double points = (double)(timeline->values.n - moved->largest->first);
	size_t returned = count_returned(timeline, moved, fmin(noise, fabs(step) / 4));
	const Shift *gain = brief_gain_before(timeline, moved);
	if (returned >= FEWEST_IN_RETURN) {
		remarks->within_noise = true;
		remarks->note = "the newest points are back at the old level";
	} else if (fabs(step) * sqrt(points) < fmax(TIMES_ITS_OWN * noise, TIMES_THE_USUAL * usual)) {
		remarks->within_noise = true;
		remarks->note = "the series has turned noisy; the step counts if it lasts";
	} else if (returned) {
		remarks->undecided = "the newest point is back at the old level";
		remarks->settled = moved->baseline;
	} else if (gain && gain->before != 0) {
		remarks->undecided = "it undoes a brief gain, which may have been luck";
		remarks->settled = moved->candidate * gain->after / gain->before;
	}
}
