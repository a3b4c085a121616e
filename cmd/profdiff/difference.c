#include "difference.h"

#include <math.h>

#include "base/arithmetic.h"

/* Less than this share of the whole is no finding, however sure. */
static const double least_share = 0.0001;

/* Each run's place in a part's costs; NOT_FOUND for one of a round that the other side lacks. */
typedef struct {
	size_t *places[SIDES];
	Doubles runs_at; /* each place */
	bool are_paired;
} Layout;

static Layout layout_of(Difference *difference)
{
	const RunsOfArm *const *arms = difference->arms;
	Layout layout = {0};
	Map shared = {0};
	for (const Str *round = arms[BASELINE]->rounds.keys.at;
	     round < END(arms[BASELINE]->rounds.keys); round++)
		if (map_find(&arms[CANDIDATE]->rounds, *round) != NOT_FOUND)
			map_intern(&shared, *round);
	layout.are_paired = shared.keys.n > 0;
	for (Side side = BASELINE; side < SIDES; side++) {
		const RunsOfArm *arm = arms[side];
		size_t start = layout.runs_at.n;
		difference->counts[side] = layout.are_paired ? shared.keys.n : arm->round_of.n;
		while (layout.runs_at.n < start + difference->counts[side])
			PUSH(layout.runs_at, 0);
		layout.places[side] = xcalloc(arm->round_of.n, sizeof(size_t));
		for (size_t run = 0; run < arm->round_of.n; run++) {
			size_t round = arm->round_of.at[run], place = run;
			if (layout.are_paired)
				place =
				    round == NOT_FOUND ? NOT_FOUND : map_find(&shared, arm->rounds.keys.at[round]);
			layout.places[side][run] = place == NOT_FOUND ? NOT_FOUND : start + place;
			if (place != NOT_FOUND)
				layout.runs_at.at[start + place]++;
		}
	}
	map_release(&shared);
	return layout;
}

static size_t place_of(Difference *difference, Map *places, size_t part)
{
	size_t place = map_intern(places, BYTES_OF(part));
	if (place == difference->parts.n)
		PUSH(difference->parts, (PartChange){.part = part, .partner = NOT_FOUND});
	return place;
}

/* A part that a run lacks cost nothing there. The last row is the total. */
static double *costs_of(Difference *difference, const Layout *layout, Map *places)
{
	const Runs *runs = difference->runs;
	for (Side side = BASELINE; side < SIDES; side++)
		for (size_t i = 0; i < difference->arms[side]->subjects.n; i++)
			place_of(difference, places, runs->part_of.at[difference->arms[side]->subjects.at[i]]);
	size_t width = layout->runs_at.n;
	double *costs = xcalloc((difference->parts.n + 1) * width, sizeof *costs),
	       *total = costs + difference->parts.n * width;
	for (Side side = BASELINE; side < SIDES; side++) {
		Sizes subjects = difference->arms[side]->subjects;
		for (const size_t *subject = subjects.at; subject < END(subjects); subject++) {
			const Series *series = series_of(&runs->all, &runs->all.subjects.at[*subject], 0);
			double *row = costs + place_of(difference, places, runs->part_of.at[*subject]) * width;
			for (size_t i = 0; series && i < series->values.n; i++) {
				size_t place = layout->places[side][series->tags.at[i]];
				if (place == NOT_FOUND)
					continue;
				row[place] += series->values.at[i] / layout->runs_at.at[place];
				total[place] += series->values.at[i] / layout->runs_at.at[place];
			}
		}
	}
	return costs;
}

static void settle(const Difference *difference, PartChange *change, const double *costs,
                   double margin)
{
	change->costs[BASELINE] = mean_of(costs, difference->counts[BASELINE]);
	change->costs[CANDIDATE] =
	    mean_of(costs + difference->counts[BASELINE], difference->counts[CANDIDATE]);
	change->delta = change->costs[CANDIDATE] - change->costs[BASELINE];
	change->margin = difference->method == JOINT_TOO_FEW_RUNS || isinf(margin) ? NAN : margin;
	double size = fabs(change->delta);
	if (size > change->margin && size > least_share * fabs(difference->total.costs[BASELINE]))
		change->finding = change->delta > 0 ? FOUND_GREW : FOUND_SHRANK;
}

static int by_rising_delta(const void *left, const void *right)
{
	return compare_doubles(((const CallerChange *)left)->delta,
	                       ((const CallerChange *)right)->delta);
}

static int by_falling_delta(const void *left, const void *right)
{
	return by_rising_delta(right, left);
}

static double cost_under(const RunsOfArm *arm, size_t part, const char *caller)
{
	size_t number = map_find_under(&arm->callers, part, str(caller));
	return number == NOT_FOUND ? NAN : arm->caller_costs.at[number] / (double)arm->round_of.n;
}

static void compare_callers(Difference *difference, Map *places)
{
	for (Side side = BASELINE; side < SIDES; side++) {
		const RunsOfArm *arm = difference->arms[side];
		for (size_t i = 0; i < arm->caller_parts.n; i++) {
			size_t part = arm->caller_parts.at[i];
			const char *caller = arm->caller_names.at[i];
			double before = cost_under(difference->arms[BASELINE], part, caller),
			       after = cost_under(difference->arms[CANDIDATE], part, caller);
			PartChange *change = &difference->parts.at[map_find(places, BYTES_OF(part))];
			if (side == BASELINE || isnan(before))
				PUSH(change->callers, (CallerChange){caller, fmax(after, 0) - fmax(before, 0)});
		}
	}
	for (PartChange *one = difference->parts.at; one < END(difference->parts); one++)
		if (one->callers.n)
			qsort(one->callers.at, one->callers.n, sizeof(CallerChange),
			      one->delta > 0 ? by_falling_delta : by_rising_delta);
}

static int by_size_of_change(const void *left, const void *right)
{
	const PartChange *a = left, *b = right;
	int order = compare_doubles(fabs(b->delta), fabs(a->delta));
	return order ? order : compare_sizes(a->part, b->part);
}

Difference difference_of(const Runs *runs, const RunsOfArm *control, const RunsOfArm *arm)
{
	Difference difference = {runs, .arms = {control, arm}};
	Layout layout = layout_of(&difference);
	Map places = {0};
	double *costs = costs_of(&difference, &layout, &places);
	size_t n = difference.parts.n, width = layout.runs_at.n;
	double *margins = xcalloc(n + 1, sizeof *margins);
	difference.method = joint_margins((PartCosts){costs, n + 1, difference.counts[BASELINE],
	                                              difference.counts[CANDIDATE], layout.are_paired},
	                                  margins);
	settle(&difference, &difference.total, costs + n * width, margins[n]);
	for (size_t i = 0; i < n; i++)
		settle(&difference, &difference.parts.at[i], costs + i * width, margins[i]);
	compare_callers(&difference, &places);
	qsort(difference.parts.at, n, sizeof(PartChange), by_size_of_change);
	map_release(&places);
	void *arrays[] = {margins, costs, layout.places[BASELINE], layout.places[CANDIDATE],
	                  layout.runs_at.at};
	for (size_t i = 0; i < COUNT(arrays); i++)
		free(arrays[i]);
	return difference;
}

void difference_release(Difference *difference)
{
	for (size_t i = 0; i < difference->parts.n; i++)
		free(difference->parts.at[i].callers.at);
	free(difference->parts.at);
}
