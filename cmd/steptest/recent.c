#include "recent.h"

#include <math.h>

#include "fields.h"
#include "known.h"
#include "ndjson/write.h"
#include "records/directions.h"
#include "stats/departure.h"

static LevelSpans spans_around(const Timeline *timeline, const RecentWindow *window, size_t first)
{
	size_t n = timeline->values.n;
	if (first < timeline->shifts.n)
		return spans_of(timeline, first, timeline->shifts.n - 1);
	size_t from = first ? timeline->shifts.at[first - 1].last : 0;
	size_t split = n > window->points ? window_start(timeline, window) + 1 : n / 2;
	return (LevelSpans){from, split, split, n};
}

/* What the record has to say besides its values. */
typedef struct {
	const char *note;
	bool undecided; /* the newest point, of which the note tells, may be a grave regression */
} Remarks;

static Remarks put_movement(Buf *out, const Timeline *timeline, const Movement *moved,
                            LevelSpans spans)
{
	Remarks remarks = {put_levels(out, timeline, moved->baseline, moved->candidate, MATCH_BOTH),
	                   false};
	Interval interval = change_interval(timeline, spans, moved->baseline, moved->candidate);
	double value = LAST(timeline->values);
	NewestPoint newest = classify_newest(timeline->values.at, timeline->fitted, timeline->values.n);
	if (newest != NEWEST_USUAL)
		remarks.note = describe_newest(timeline);
	if (newest == NEWEST_EXTREME && !is_improvement(timeline->better, moved->candidate, value) &&
	    !known_accepts_newest(timeline)) {
		remarks.undecided = true;
		double change = change_pct_of(moved->baseline, value);
		interval = (Interval){fmin(interval.low, change), fmax(interval.high, change)};
	}
	put_support(out, spans, interval);
	if (moved->largest)
		put_shift(out, timeline, moved->largest);
	if (moved->accepted)
		put_count(out, "accepted", moved->accepted);
	return remarks;
}

/* Valid until `scratch` changes; empty for NULL. */
static Str as_json(Buf *scratch, const char *text)
{
	scratch->n = 0;
	if (text)
		quote_json(scratch, str(text));
	return buf_str(scratch);
}

static void put_doubts(Buf *out, Pair *pair, const Timeline *timeline,
                       const RevisionOutcome *before, const RevisionOutcome *newest,
                       Remarks remarks)
{
	static Buf status_before, status, reason;
	if (before && !status_voids_values(status_parse(str(before->status))))
		pair->sides[BASELINE].status = as_json(&status_before, before->status);
	if (newest) {
		const char *why = reason_of(timeline, newest);
		pair->sides[CANDIDATE].status = as_json(&status, newest->status);
		pair->sides[CANDIDATE].reason =
		    as_json(&reason, !why && remarks.undecided ? remarks.note : why);
		pair->flaws.count[FLAW_FAILED_CANDIDATE] = newest->failures;
		pair->flaws.count[FLAW_INVALID_CANDIDATE] = newest->impossible;
		pair->flaws.count[FLAW_UNDECIDED] = remarks.undecided ? 1 : 0;
	}
	put_pair_doubts(out, pair);
}

/* Whether a number that nothing explains has stayed as it was, or has never had a level. */
static bool is_idle_number(const Timeline *timeline, const RecentWindow *window)
{
	size_t n = timeline->values.n;
	if (timeline->is_known)
		return false;
	if (!can_find_shifts(timeline->values.at, n) || !LAST(timeline->outcomes).measured ||
	    LAST(timeline->outcomes).age)
		return true;
	Movement moved = movement_in(timeline, window);
	return moved.baseline == moved.candidate &&
	       classify_newest(timeline->values.at, timeline->fitted, n) == NEWEST_USUAL;
}

bool write_recent(const Timeline *timeline, const RecentWindow *window, const Cautions *cautions)
{
	if (is_idle_number(timeline, window))
		return true;
	if (timeline_has_ended(timeline, window))
		return false;
	size_t n = timeline->values.n;
	const RevisionOutcome *last = &LAST(timeline->outcomes), *newest = last->age ? NULL : last;
	Buf *out = begin_timeline_record(timeline);
	Remarks remarks = {0};
	Pair pair = {.metric = str(timeline->metric), .cautions = cautions};
	if (is_new_and_null(timeline, window)) {
		put_levels(out, timeline, NAN, NAN, MATCH_CANDIDATE_ONLY);
		pair.sides[CANDIDATE].has_only_nulls = true;
	} else if (!newest || !newest->measured) {
		remarks.note = put_levels(out, timeline, n ? timeline->fitted[n - 1] : NAN, NAN,
		                          newest ? MATCH_BOTH : MATCH_BASELINE_ONLY);
	} else if (!can_find_shifts(timeline->values.at, n)) {
		put_levels(out, timeline, NAN, newest->value, MATCH_CANDIDATE_ONLY);
		remarks.note = "too few points to judge";
	} else {
		Movement moved = movement_in(timeline, window);
		LevelSpans spans = spans_around(timeline, window, moved.first_shift);
		remarks = put_movement(out, timeline, &moved, spans);
		pair = pair_of_levels(timeline, spans, cautions);
	}
	put_count(out, "points", n);
	put_number(out, "newest", newest && newest->measured ? newest->value : NAN);
	put_doubts(out, &pair, timeline,
	           n ? timeline_point(timeline, window_start(timeline, window)) : NULL, newest,
	           remarks);
	if (remarks.note)
		put_string(out, "note", remarks.note);
	record_end();
	return true;
}
