#include "fields.h"

#include <math.h>

#include "ndjson/write.h"
#include "stats/level_error.h"

LevelSpans spans_of(const Timeline *timeline, size_t first, size_t last)
{
	const Shift *shifts = timeline->shifts.at;
	return (LevelSpans){first ? shifts[first - 1].last : 0, shifts[first].first, shifts[last].last,
	                    last + 1 < timeline->shifts.n ? shifts[last + 1].first
	                                                  : timeline->values.n};
}

/* Half the width of the 95% interval, in percent of the baseline. */
static double margin_pct(const Timeline *timeline, LevelSpans spans, double baseline,
                         double candidate)
{
	const double *values = timeline->values.at, *fitted = timeline->fitted;
	bool relative = true;
	for (size_t i = spans.from; i < spans.to; i++)
		relative = relative && fitted[i] > 0;
	Doubles residuals = {0};
	for (size_t i = spans.from; i < spans.to; i++)
		PUSH(residuals, (values[i] - fitted[i]) / (relative ? fitted[i] : baseline));
	double margin = level_difference_margin(
	    residuals.at, residuals.n, spans.before_end - spans.from, spans.to - spans.after_start);
	free(residuals.at);
	return 100 * (relative ? margin * candidate / baseline : margin);
}

Interval change_interval(const Timeline *timeline, LevelSpans spans, double baseline,
                         double candidate)
{
	double change = change_pct_of(baseline, candidate);
	double margin = baseline != 0 ? margin_pct(timeline, spans, baseline, candidate) : NAN;
	return (Interval){change - margin, change + margin};
}

void put_support(Buf *out, LevelSpans spans, Interval change_pct)
{
	put_number(out, "ci_low_pct", change_pct.low);
	put_number(out, "ci_high_pct", change_pct.high);
	put_count(out, "n_baseline", spans.before_end - spans.from);
	put_count(out, "n_candidate", spans.to - spans.after_start);
}

void put_shape(Buf *out, const Shift *shift)
{
	put_string(out, "shape", shift_is_ramp(shift) ? "ramp" : "step");
}

void put_shift(Buf *out, const Timeline *timeline, const Shift *shift)
{
	put_shape(out, shift);
	put_count(out, "index", shift->first);
	put_or_null(out, "previous_commit",
	            timeline_point(timeline, shift->first - 1)->revision->commit);
	put_revision(out, timeline_point(timeline, shift->first)->revision);
	if (shift_is_ramp(shift)) {
		const Revision *end = timeline_point(timeline, shift->last)->revision;
		put_count(out, "end_index", shift->last);
		put_or_null(out, "end_commit", end->commit);
		put_or_null(out, "end_date", end->date);
	} else {
		put_count(out, "earliest_index", shift->earliest);
		put_count(out, "latest_index", shift->latest);
	}
}
