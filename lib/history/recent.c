#include "history/recent.h"

#include <float.h>
#include <math.h>

#include "base/arithmetic.h"
#include "comparison/comparison.h"
#include "comparison/verdict.h"
#include "records/directions.h"
#include "records/status.h"

size_t window_start(const Timeline *timeline, const RecentWindow *window)
{
	size_t n = timeline->values.n, start = n > window->points ? n - 1 - window->points : 0;
	return timeline->inherited ? size_max(start, timeline->inherited - 1) : start;
}

static double allowance_for(const Timeline *timeline, const RecentWindow *window,
                            const Shift *shift)
{
	return window->allowance ? window->allowance(timeline, shift) : 0;
}

double accepted_level(double before, double after, double allowance)
{
	double reach = isinf(allowance) ? INFINITY : allowance * fabs(before);
	return clamped(after, before - reach, before + reach);
}

void accept_step(Movement *moved, double before, double accepted)
{
	moved->baseline = before > 0 && accepted > 0 ? moved->baseline / before * accepted
	                                             : moved->baseline - before + accepted;
	moved->accepted++;
}

/* From the level at the point `start`, where `first` is the first shift that ends after it. */
static Movement movement_from(const Timeline *timeline, const RecentWindow *window, size_t start,
                              size_t first)
{
	const double *fitted = timeline->fitted;
	Movement moved = {.baseline = fitted[start],
	                  .candidate = fitted[timeline->values.n - 1],
	                  .first_shift = first};
	double largest_size = 0;
	for (size_t i = first; i < timeline->shifts.n; i++) {
		const Shift *shift = &timeline->shifts.at[i];
		double before = shift->first > start ? shift->before : fitted[start], after = shift->after;
		double accepted = accepted_level(before, after, allowance_for(timeline, window, shift));
		if (accepted != before)
			accept_step(&moved, before, accepted);
		if (fabs(after - accepted) > largest_size) {
			largest_size = fabs(after - accepted);
			moved.largest = shift;
		}
	}
	return moved;
}

static double harm_of(const Timeline *timeline, double before, double after)
{
	return timeline_worse_side(timeline) * (after - before) / fmax(fabs(before), DBL_MIN);
}

/* Whether the level before this shift lasted long enough to be more than a lucky spell. */
static bool has_held(const Timeline *timeline, size_t shift)
{
	enum { NOISY_POINTS = 5 };
	const Shift *end = &timeline->shifts.at[shift];
	return end->exact || end->first - (shift ? end[-1].last : 0) >= NOISY_POINTS;
}

Movement movement_in(const Timeline *timeline, const RecentWindow *window)
{
	size_t start = window_start(timeline, window), first = 0;
	const Shift *shifts = timeline->shifts.at;
	while (first < timeline->shifts.n && shifts[first].last <= start)
		first++;
	/* A ramp for the worse counts whole, or a slow one would pass in every window. One for the
	 * better does not, or it would hide a regression at its end. */
	if (first < timeline->shifts.n && shifts[first].first <= start &&
	    !is_improvement(timeline->better, shifts[first].before, shifts[first].after))
		start = shifts[first].first - 1;
	Movement moved = movement_from(timeline, window, start, first);
	/* A gain within the window must not make up for the loss that undoes it. */
	for (size_t i = first + 1; i < timeline->shifts.n; i++) {
		if (!has_held(timeline, i) || harm_of(timeline, shifts[i].before, shifts[i].after) <= 0)
			continue;
		Movement since = movement_from(timeline, window, shifts[i].first - 1, i);
		if (harm_of(timeline, since.baseline, since.candidate) >
		    fmax(harm_of(timeline, moved.baseline, moved.candidate), 0))
			moved = since;
	}
	if (!moved.largest &&
	    fabs(moved.candidate - moved.baseline) < window->least.exact * fabs(moved.baseline))
		moved.baseline = moved.candidate;
	return moved;
}

Creep creep_before(const Timeline *timeline, const RecentWindow *window, const Movement *moved)
{
	enum { TIMES_THE_RECENT = 2 };
	Creep creep = {0};
	double recent = harm_of(timeline, moved->baseline, moved->candidate), worst = recent;
	double small = fmax(DEFAULT_LIMIT_PCT / 100.0, TIMES_THE_RECENT * recent);
	for (size_t i = moved->first_shift; i-- && recent > 0 && moved->largest && !moved->accepted;) {
		const Shift *shift = &timeline->shifts.at[i];
		/* A large step has failed the gate by itself, and is no part of a creep. */
		if (allowance_for(timeline, window, shift) > 0 ||
		    fabs(harm_of(timeline, shift->before, shift->after)) > small)
			break;
		double harm = harm_of(timeline, shift->before, moved->candidate);
		if (harm > worst && has_held(timeline, i)) {
			worst = harm;
			creep = (Creep){shift, change_pct_of(shift->before, moved->candidate)};
		}
	}
	return creep;
}

bool is_new_and_null(const Timeline *timeline, const RecentWindow *window)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	return !timeline->values.n && timeline->outcomes.n <= window->points && !last->age &&
	       !last->impossible && status_reports_success(str(last->status));
}

static bool is_removed(const Timeline *timeline, const RecentWindow *window)
{
	return window->is_removed && window->is_removed(timeline);
}

bool timeline_has_ended(const Timeline *timeline, const RecentWindow *window)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	size_t n = timeline->values.n;
	if (!last->age && (last->measured || last->impossible))
		return false;
	if (!last->age && status_is_lost(STR(""), str(last->status)))
		return status_parse(str(last->status)) == STATUS_ABSENT && is_removed(timeline, window);
	if (is_removed(timeline, window))
		return true;
	if (is_new_and_null(timeline, window))
		return false;
	/* One that failed and was then taken out has vanished too, however old its last value. */
	if (status_is_lost(STR(""), str(last->status)) || last->impossible)
		return last->age > window->points;
	return !n || timeline_point(timeline, n - 1)->age > window->points;
}
