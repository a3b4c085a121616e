/*
 * A proposed step is tested on the points between its neighbours, which are fitted with one level
 * and with two. The weakest steps go first, and their neighbours are then tested on more points.
 */
#include <math.h>

#include "stats/noise.h"
#include "stats/noisy.h"

/* Points on each side that a test looks at. The limit keeps the whole search linear. */
enum { FAR = 200, NEAR = 16 };

/* What a step needs beyond the usual evidence, in log-likelihood. These figures were chosen on
 * simulated series; `make calibrate` shows what a change to one of them does. */
static const struct {
	double briefest_level; /* there are many places for one, and bursts look like it */
	double newest;         /* the newest level has one edge to place, where a brief one has two */
	double briefest_newest;
	double near_only; /* it is a second try */
} extra = {.briefest_level = 16, .newest = -0.8, .briefest_newest = 3, .near_only = 5};

/* Few points flatter the fit that has more to adjust: this many of them are not counted. */
static const double points_spent = 4;
/* A level briefer than this must differ by more than the usual least change, in proportion. */
static const double lasting_points = 30;
/* Noise that carries more than this from point to point may be a drift. */
static const double drifting_carry = 0.7;

typedef struct {
	size_t place, earliest, latest;
	double before, after;
	double margin; /* the evidence for it, less what it needs */
	bool stale;    /* a neighbour has gone or moved since it was tested */
} Proposal;

typedef struct {
	size_t from, to;
} Stretch;

typedef struct {
	double before, after;
	Noise noise;
} TwoLevels;

static double mean_between(const Noisy *series, size_t from, size_t to)
{
	return robust_mean(series->values + from, to - from, series->scratch);
}

static Noise noise_about(const Noisy *series, Stretch stretch, size_t place, double before,
                         double after)
{
	for (size_t i = stretch.from; i < stretch.to; i++)
		series->residuals[i] = series->values[i] - (i < place ? before : after);
	return noise_fit(series->residuals + stretch.from, stretch.to - stretch.from, series->scratch);
}

static TwoLevels fit_two_levels(const Noisy *series, Stretch stretch, size_t place)
{
	double before = mean_between(series, stretch.from, place),
	       after = mean_between(series, place, stretch.to);
	return (TwoLevels){before, after, noise_about(series, stretch, place, before, after)};
}

/* Sets chance[place], for each place from `first` to `last`, and returns their sum. */
static double weigh_places(const Noisy *series, const TwoLevels *fit, size_t first, size_t last,
                           double *chance)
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
static void locate(const Noisy *series, Stretch stretch, const TwoLevels *fit, Proposal *step)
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

static double evidence_needed(const Noisy *series, Stretch stretch, size_t place)
{
	size_t before = place - stretch.from, after = stretch.to - place;
	bool newest = stretch.to == series->n;
	if (!stretch.from) /* the first level is brief because the history is young */
		before *= 2;
	double brevity = FEWEST_IN_LEVEL / (double)(newest ? before : size_min(before, after));
	double need = series->evidence + extra.briefest_level * brevity * brevity * brevity;
	if (newest)
		need += extra.newest;
	if (newest && after == FEWEST_IN_NEWEST)
		need += extra.briefest_newest;
	return need;
}

/* In the units of the series' values. The newest level has not had the time to last. */
static double change_needed(const Noisy *series, Stretch stretch, size_t place, double level)
{
	size_t points = place - stretch.from;
	if (stretch.to < series->n)
		points = size_min(points, stretch.to - place);
	double usual = fmin(series->least_change, DEFAULT_LEAST_CHANGE.noisy);
	double least = fmax(series->least_change, usual * lasting_points / (double)points);
	return series->logarithmic ? log1p(least) : least * fabs(level);
}

/* Sets the step's margin and place from these points, and returns their noise. */
static Noise test_on(const Noisy *series, Stretch stretch, Proposal *step)
{
	size_t proposed = step->place;
	TwoLevels fit = fit_two_levels(series, stretch, proposed);
	locate(series, stretch, &fit, step);
	if (step->place != proposed)
		fit = fit_two_levels(series, stretch, step->place);
	double level = mean_between(series, stretch.from, stretch.to);
	double gain =
	    fit.noise.likelihood - noise_about(series, stretch, step->place, level, level).likelihood;
	double points = (double)(stretch.to - stretch.from);
	gain *= points / (points + points_spent);
	step->before = fit.before;
	step->after = fit.after;
	double need = evidence_needed(series, stretch, step->place);
	double change = fabs(fit.after - fit.before);
	double least = change_needed(series, stretch, step->place, fit.before);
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

static void test(const Noisy *series, Stretch between, Proposal *step)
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

static void test_stale(const Noisy *series, Proposal *steps, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		Stretch between = {i ? steps[i - 1].place : 0, i + 1 < n ? steps[i + 1].place : series->n};
		if (steps[i].stale)
			test(series, between, &steps[i]);
	}
}

/* Drops each step that fails and is weaker than its neighbours. Returns how many are left. */
static size_t drop_weakest(Proposal *steps, size_t n)
{
	size_t kept = 0;
	double previous = INFINITY;
	for (size_t i = 0; i < n; i++) {
		double margin = steps[i].margin, next = i + 1 < n ? steps[i + 1].margin : INFINITY;
		if (margin >= 0 || margin >= previous || margin > next) {
			steps[kept++] = steps[i];
		} else {
			if (kept)
				steps[kept - 1].stale = true;
			if (i + 1 < n)
				steps[i + 1].stale = true;
		}
		previous = margin;
	}
	return kept;
}

Shifts confirm_steps(const Noisy *series, Sizes proposed)
{
	enum { SWEEPS = 2 }; /* the second tests each step between its neighbours' last places */
	size_t n = proposed.n;
	Proposal *steps = xcalloc(n, sizeof *steps);
	for (size_t i = 0; i < n; i++)
		steps[i].place = proposed.at[i];
	for (int sweep = 0; sweep < SWEEPS; sweep++) {
		for (size_t i = 0; i < n; i++)
			steps[i].stale = true;
		for (size_t before = 0; n != before;) {
			test_stale(series, steps, n);
			before = n;
			n = drop_weakest(steps, n);
		}
	}
	Shifts shifts = {0};
	for (size_t i = 0; i < n; i++)
		PUSH(shifts, (Shift){.first = steps[i].place,
		                     .last = steps[i].place,
		                     .earliest = steps[i].earliest,
		                     .latest = steps[i].latest,
		                     .before = steps[i].before,
		                     .after = steps[i].after});
	free(steps);
	return shifts;
}
