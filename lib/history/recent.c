#include "history/recent.h"

#include <math.h>

#include "base/number.h"
#include "comparison/comparison.h"
#include "records/directions.h"
#include "records/status.h"

size_t window_start(const Timeline *timeline, const RecentWindow *window)
{
	size_t n = timeline->values.n;
	return n > window->points ? n - 1 - window->points : 0;
}

Movement movement_in(const Timeline *timeline, const RecentWindow *window)
{
	size_t n = timeline->values.n, start = window_start(timeline, window);
	const double *fitted = timeline->fitted;
	const Shift *shifts = timeline->shifts.at;
	size_t first = 0;
	while (first < timeline->shifts.n && shifts[first].last <= start)
		first++;
	/* A ramp for the worse counts whole, or a slow one would pass in every window. One for the
	 * better does not, or it would hide a regression at its end. */
	if (first < timeline->shifts.n && shifts[first].first <= start &&
	    !is_improvement(timeline->better, shifts[first].before, shifts[first].after))
		start = shifts[first].first - 1;
	Movement moved = {.baseline = fitted[start], .candidate = fitted[n - 1], .first_shift = first};
	double largest_size = 0;
	for (size_t i = first; i < timeline->shifts.n; i++) {
		double before = shifts[i].first > start ? shifts[i].before : fitted[start];
		double after = shifts[i].after;
		if (window->accepts && window->accepts(timeline, &shifts[i])) {
			/* The baseline moves with it, so that other changes in the window still count. */
			moved.baseline = before > 0 && after > 0 ? moved.baseline / before * after
			                                         : moved.baseline - before + after;
			moved.accepted++;
			continue;
		}
		if (fabs(after - before) > largest_size) {
			largest_size = fabs(after - before);
			moved.largest = &shifts[i];
		}
	}
	if (!moved.largest &&
	    fabs(moved.candidate - moved.baseline) < window->least.exact * fabs(moved.baseline))
		moved.baseline = moved.candidate;
	return moved;
}

/* One point cannot be told from a spike, but whoever reads the report should know of it. */
const char *describe_newest(const Timeline *timeline)
{
	double level = timeline->fitted[timeline->values.n - 1], value = LAST(timeline->values);
	double change = change_pct_of(level, value);
	Buf note = {0};
	buf_puts(&note, "the newest point is ");
	if (isnan(change))
		buf_puts(&note, "far");
	else
		number_format_change(&note, change);
	buf_puts(&note, " from the level; it counts if it lasts");
	return buf_keep(&note);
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
