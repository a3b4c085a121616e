/*
 * A step is tested on the points between its neighbours, which are fitted with one level and with
 * two.
 */
#include <math.h>

#include "stats/noise.h"
#include "stats/noisy.h"

/* Points on each side that a test looks at. The limit keeps the whole search linear. */
enum { FAR = 150, BESIDE_PAIR = 80, NEAR = 16 };

/* What a step needs beyond the usual evidence, in log-likelihood. These figures were chosen on
 * simulated series; `make calibrate` shows what a change to one of them does. */
static const struct {
	double briefest_level; /* there are many places for one, and bursts look like it */
	double newest;         /* the newest level has one edge to place, where a brief one has two */
	double briefest_newest;
	double full_carry; /* noise that wanders makes levels of its own */
	double near_only;  /* it is a second try */
	double pair;       /* it makes two steps */
} extra = {.briefest_level = 16,
           .newest = -2.2,
           .briefest_newest = 3,
           .full_carry = 1.5,
           .near_only = 5,
           .pair = 1.5};

/* Few points flatter the fit that has more to adjust: this many of them are not counted. */
static const double points_spent = 4;
/* A level briefer than this must differ by more than the usual least change, in proportion. */
static const double lasting_points = 30;
/* Noise that carries more than this from point to point may be a drift. */
static const double drifting_carry = 0.7;
/* Two steps that both fall this far short cannot make it up as a pair. */
static const double hopeless_margin = -8;

typedef struct {
	double before, after;
	Noise noise;
} TwoLevels;

static double mean_between(const NoisySeries *series, size_t from, size_t to)
{
	return robust_mean(series->values + from, to - from, series->scratch);
}

static Noise noise_about(const NoisySeries *series, Stretch stretch, size_t place, double before,
                         double after)
{
	for (size_t i = stretch.from; i < stretch.to; i++)
		series->residuals[i] = series->values[i] - (i < place ? before : after);
	return noise_fit(series->residuals + stretch.from, stretch.to - stretch.from, series->scratch);
}

static TwoLevels fit_two_levels(const NoisySeries *series, Stretch stretch, size_t place)
{
	double before = mean_between(series, stretch.from, place),
	       after = mean_between(series, place, stretch.to);
	return (TwoLevels){before, after, noise_about(series, stretch, place, before, after)};
}

/* Sets chance[place], for each place from `first` to `last`, and returns their sum. */
static double weigh_places(const NoisySeries *series, const TwoLevels *fit, size_t first,
                           size_t last, double *chance)
{
	const double *y = series->values;
	double passed = 0, least = INFINITY, sum = 0;
	for (size_t i = first; i <= last; i++) {
		double old_past = y[i - 1] - fit->before, new_value = y[i] - fit->after;
		passed -= noise_surprise(&fit->noise, y[i - 1] - fit->after, new_value);
		chance[i] = passed + noise_surprise(&fit->noise, old_past, new_value);
		passed += noise_surprise(&fit->noise, old_past, y[i] - fit->before);
		least = fmin(least, chance[i]);
	}
	for (size_t i = first; i <= last; i++)
		sum += chance[i] = exp(least - chance[i]);
	return sum;
}

/* Moves the step to where it most likely is, or is a point or two from. */
static void locate(const NoisySeries *series, Stretch stretch, const TwoLevels *fit, Proposal *step)
{
	static const double closeness[] = {1, 0.9, 0.8}, doubt = 0.025;
	size_t first = stretch.from + FEWEST_IN_LEVEL,
	       last = stretch.to - (stretch.to == series->n ? FEWEST_IN_NEWEST : FEWEST_IN_LEVEL);
	double *chance = series->scratch, sum = weigh_places(series, fit, first, last, chance);
	double best = 0, passed = 0;
	for (size_t i = first; i <= last; i++) {
		double near = chance[i];
		for (size_t away = 1; away < COUNT(closeness); away++)
			near += closeness[away] * ((i >= first + away ? chance[i - away] : 0) +
			                           (i + away <= last ? chance[i + away] : 0));
		if (near > best) {
			best = near;
			step->place = i;
		}
		if (passed <= doubt * sum)
			step->earliest = i;
		if (passed <= (1 - doubt) * sum)
			step->latest = i;
		passed += chance[i];
	}
	step->earliest = size_min(step->earliest, step->place);
	if (step->latest < step->place)
		step->latest = step->place;
}

static double evidence_for_level(const NoisySeries *series, size_t points, const Noise *noise)
{
	double brevity = FEWEST_IN_LEVEL / (double)points;
	return series->evidence + extra.briefest_level * brevity * brevity * brevity +
	       extra.full_carry * noise->carry * noise->carry;
}

static double evidence_for_step(const NoisySeries *series, Stretch stretch, size_t place,
                                const Noise *noise)
{
	size_t before = place - stretch.from, after = stretch.to - place;
	if (!stretch.from) /* the first level is brief because the history is young */
		before *= 2;
	if (stretch.to < series->n)
		return evidence_for_level(series, size_min(before, after), noise);
	return evidence_for_level(series, before, noise) + extra.newest +
	       (after == FEWEST_IN_NEWEST ? extra.briefest_newest : 0);
}

static double gain_over(const Noise *fuller, const Noise *simpler, Stretch stretch)
{
	double points = (double)(stretch.to - stretch.from);
	return (fuller->likelihood - simpler->likelihood) * points / (points + points_spent);
}

/* For a level of this many points, in the units of the series' values. */
static double change_needed(const NoisySeries *series, size_t points, double level)
{
	double usual = fmin(series->least_change, DEFAULT_LEAST_CHANGE.noisy);
	double least = fmax(series->least_change, usual * lasting_points / (double)points);
	return series->logarithmic ? log1p(least) : least * fabs(level);
}

/* Sets the step's margin and place from these points, and returns their noise. */
static Noise test_on(const NoisySeries *series, Stretch stretch, Proposal *step)
{
	size_t proposed = step->place;
	TwoLevels fit = fit_two_levels(series, stretch, proposed);
	locate(series, stretch, &fit, step);
	if (step->place != proposed)
		fit = fit_two_levels(series, stretch, step->place);
	double level = mean_between(series, stretch.from, stretch.to);
	Noise flat = noise_about(series, stretch, step->place, level, level);
	double gain = gain_over(&fit.noise, &flat, stretch);
	step->before = fit.before;
	step->after = fit.after;
	double need = evidence_for_step(series, stretch, step->place, &fit.noise);
	double change = fabs(fit.after - fit.before);
	size_t lasted = step->place - stretch.from;
	if (stretch.to < series->n) /* the newest level has not had the time to last */
		lasted = size_min(lasted, stretch.to - step->place);
	double least = change_needed(series, lasted, fit.before);
	if (change < least)
		gain = fmin(gain, need * change / least);
	step->margin = gain - need;
	return fit.noise;
}

static Stretch around(Stretch between, size_t place, size_t distance)
{
	return (Stretch){step_back(place, distance, between.from),
	                 size_min(place + distance, between.to)};
}

void test_step(const NoisySeries *series, Stretch between, Proposal *step)
{
	Proposal nearby = *step;
	nearby.stale = step->stale = false;
	Stretch far = around(between, step->place, FAR), near = around(between, step->place, NEAR);
	Noise noise = test_on(series, far, step);
	/* Where the series drifts, distant points say little of the level next to the step. */
	if (step->margin < 0 && noise.carry > drifting_carry &&
	    near.to - near.from < far.to - far.from) {
		test_on(series, near, &nearby);
		nearby.margin -= extra.near_only;
		if (nearby.margin > 0)
			*step = nearby;
	}
}

/* The margin of the level from `start` to `end`, if the points on both sides of it have one level.
 * Tested so, a change that was reverted has the evidence of both its edges. */
static double excursion_margin(const NoisySeries *series, Stretch between, size_t start, size_t end)
{
	Stretch stretch = {step_back(start, BESIDE_PAIR, between.from),
	                   size_min(end + BESIDE_PAIR, between.to)};
	size_t points = stretch.to - stretch.from;
	double outside = mean_between(series, stretch.from, stretch.to),
	       inside = mean_between(series, start, end);
	if (fabs(inside - outside) < change_needed(series, end - start, outside))
		return -INFINITY;
	Noise flat = noise_about(series, stretch, start, outside, outside);
	for (size_t i = start; i < end; i++)
		series->residuals[i] = series->values[i] - inside;
	Noise noise = noise_fit(series->residuals + stretch.from, points, series->scratch);
	return gain_over(&noise, &flat, stretch) - evidence_for_level(series, end - start, &noise) -
	       extra.pair;
}

void test_pair(const NoisySeries *series, Proposal *steps, size_t n, size_t first)
{
	Proposal *out = &steps[first], *back = out + 1;
	if (fmin(out->margin, back->margin) >= 0 || fmax(out->margin, back->margin) < hopeless_margin ||
	    back->place - out->place > NEAR ||
	    (out->after > out->before) == (back->after > back->before))
		return;
	Stretch between = {first ? out[-1].place : 0, first + 2 < n ? back[1].place : series->n};
	double margin = excursion_margin(series, between, out->place, back->place);
	if (margin >= 0) {
		out->margin = fmax(out->margin, margin);
		back->margin = fmax(back->margin, margin);
	}
}
