#include "fields.h"

#include <math.h>

#include "io/quote.h"
#include "ndjson/write.h"
#include "stats/level_error.h"

static const Words own_fields =
    WORDS("ci_low_pct", "ci_high_pct", "n_baseline", "n_candidate", "shape", "index", "commit",
          "previous_commit", "date", "earliest_index", "latest_index", "end_index", "end_commit",
          "end_date", "points", "newest", "accepted", "value", "fitted", "samples", "status",
          "reason", "p");

static const char *x_name;

static const char *free_name(const char *name)
{
	bool taken = is_one_of(str(name), own_fields) || is_comparison_field(str(name));
	return taken ? displaced_name(str(name)) : name;
}

void set_x_name(const char *name)
{
	x_name = name && !is_one_of(str(name), WORDS("date", "commit")) ? free_name(name) : NULL;
}

LevelSpans spans_of(const Timeline *timeline, size_t first, size_t last)
{
	const Shift *shifts = timeline->shifts.at;
	return (LevelSpans){first ? shifts[first - 1].last : 0, shifts[first].first, shifts[last].last,
	                    last + 1 < timeline->shifts.n ? shifts[last + 1].first
	                                                  : timeline->values.n};
}

Buf *begin_timeline_record(const Timeline *timeline)
{
	/* A timeline's records follow each other, so this is worked out once for each. */
	static const Timeline *last;
	static Buf members;
	if (timeline != last) {
		last = timeline;
		members.n = 0;
		for (size_t i = 0; i < timeline->identity->fields.n; i++) {
			const Field *field = &timeline->identity->fields.at[i];
			put_name(&members, str(free_name(field->name.p)));
			buf_add(&members, field->json);
		}
		if (timeline->branch && !record_get(timeline->identity, "branch"))
			put_string(&members, "branch", timeline->branch);
	}
	Buf *out = record_begin();
	put_members(out, buf_str(&members));
	return out;
}

const char *put_levels(Buf *out, const Timeline *timeline, double baseline, double candidate,
                       Match match)
{
	static Buf metric;
	metric.n = 0;
	quote_json(&metric, str(timeline->metric));
	return put_comparison(out, &(Comparison){.metric_json = buf_str(&metric),
	                                         .better = timeline->better,
	                                         .baseline = baseline,
	                                         .candidate = candidate,
	                                         .match = match});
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

Pair pair_of_levels(const Timeline *timeline, LevelSpans spans, const Cautions *cautions)
{
	const RevisionOutcome *before = timeline_point(timeline, spans.before_end - 1),
	                      *after = timeline_point(timeline, spans.to - 1);
	return (Pair){.metric = str(timeline->metric),
	              .sides = {{.present = true, .setup = before->setup},
	                        {.present = true, .setup = after->setup, .cautions = after->cautions}},
	              .cautions = cautions};
}

static void put_or_null(Buf *out, const char *name, Str json)
{
	put_json(out, name, json.n ? json : STR("null"));
}

void put_revision(Buf *out, const Revision *revision)
{
	put_or_null(out, "commit", revision->commit);
	put_or_null(out, "date", revision->date);
	if (x_name && revision->x.n) {
		put_name(out, str(x_name));
		buf_add(out, revision->x);
	}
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

const char *reason_of(const Timeline *timeline, const RevisionOutcome *outcome)
{
	if (outcome->reason || !outcome->impossible)
		return outcome->reason;
	return keepf("%s is 0 or less", timeline->metric);
}
