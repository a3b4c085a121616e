#include "track.h"

#include "history/known.h"

Track track_of(const Timeline *timeline)
{
	size_t newest = timeline->values.n - 1;
	Track track = {.timeline = timeline, .like_run = newest - 1};
	track.points = timeline_scaled(timeline, newest, track.past, &track.logarithmic);
	track.first = newest - track.points;
	track.n_runs = timeline_reruns(timeline, newest, &track.runs);
	/* Among runners of several kinds, one that has been seen is part of the noise. */
	Str setup = timeline_point(timeline, newest)->setup;
	bool is_seen = false;
	for (size_t i = 0; i < track.points; i++) {
		if (timeline_point(timeline, track.first + i)->setup.p == setup.p) {
			track.since = is_seen || !setup.n ? track.since : i;
			track.like_run = track.first + i;
			is_seen = true;
		}
	}
	/* An older step is followed in any case. */
	enum { LATELY = 7 };
	for (size_t i = track.points - 1; i > track.since && i + LATELY > track.points; i--) {
		Shift step = step_at(track.first + i);
		if (known_allowance(timeline, &step) > 0)
			track.since = i;
	}
	Shift runs = step_at(newest);
	track.allowance = known_allowance(timeline, &runs);
	return track;
}
