#include "recent.h"

#include <math.h>

#include "base/number.h"
#include "fields.h"
#include "known.h"
#include "ndjson/write.h"
#include "records/directions.h"
#include "stats/departure.h"

/* What happened to the level in the window. */
typedef struct {
	double baseline, candidate;
	const Shift *largest; /* of those that are not accepted */
	size_t accepted;
	LevelSpans spans;
} Movement;

/* The point `window` before the newest, or the first. */
static size_t window_start(const Timeline *timeline, size_t window)
{
	size_t n = timeline->values.n;
	return n > window ? n - 1 - window : 0;
}

static Movement movement_in(const Timeline *timeline, size_t window, LeastChange least)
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
	Movement moved = {.baseline = fitted[start], .candidate = fitted[n - 1]};
	double largest_size = 0;
	for (size_t i = first; i < timeline->shifts.n; i++) {
		double before = shifts[i].first > start ? shifts[i].before : fitted[start];
		double after = shifts[i].after;
		if (known_accepts(timeline, &shifts[i])) {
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
	    fabs(moved.candidate - moved.baseline) < least.exact * fabs(moved.baseline))
		moved.baseline = moved.candidate;
	if (first < timeline->shifts.n) {
		moved.spans = spans_of(timeline, first, timeline->shifts.n - 1);
	} else {
		size_t from = first ? shifts[first - 1].last : 0;
		size_t split = n > window ? start + 1 : n / 2;
		moved.spans = (LevelSpans){from, split, split, n};
	}
	return moved;
}

/* One point cannot be told from a spike, but whoever reads the report should know of it. */
static const char *describe_newest(const Timeline *timeline)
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

/* What the record has to say besides its values. */
typedef struct {
	const char *note;
	bool undecided; /* the newest point, of which the note tells, may be a grave regression */
} Remarks;

static Remarks put_movement(Buf *out, const Timeline *timeline, const Movement *moved)
{
	Remarks remarks = {put_levels(out, timeline, moved->baseline, moved->candidate, MATCH_BOTH),
	                   false};
	Interval interval = change_interval(timeline, moved->spans, moved->baseline, moved->candidate);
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
	put_support(out, moved->spans, interval);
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

/* A new benchmark that measures nothing is broken, though no earlier level shows what it lacks. */
static bool is_new_and_null(const Timeline *timeline, size_t window)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	return !timeline->values.n && timeline->outcomes.n <= window && !last->age &&
	       !last->impossible && status_reports_success(str(last->status));
}

static bool has_ended(const Timeline *timeline, size_t window)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	size_t n = timeline->values.n;
	if (!last->age && (last->measured || last->impossible))
		return false;
	if (!last->age && status_is_lost(STR(""), str(last->status)))
		return status_parse(str(last->status)) == STATUS_ABSENT && known_as_removed(timeline);
	if (known_as_removed(timeline))
		return true;
	if (is_new_and_null(timeline, window))
		return false;
	/* One that failed and was then taken out has vanished too, however old its last value. */
	if (status_is_lost(STR(""), str(last->status)) || last->impossible)
		return last->age > window;
	return !n || timeline_point(timeline, n - 1)->age > window;
}

/* Whether a number that nothing explains has stayed as it was, or has never had a level. */
static bool is_idle_number(const Timeline *timeline, size_t window, LeastChange least)
{
	size_t n = timeline->values.n;
	if (timeline->is_known)
		return false;
	if (!can_find_shifts(timeline->values.at, n) || !LAST(timeline->outcomes).measured ||
	    LAST(timeline->outcomes).age)
		return true;
	Movement moved = movement_in(timeline, window, least);
	return moved.baseline == moved.candidate &&
	       classify_newest(timeline->values.at, timeline->fitted, n) == NEWEST_USUAL;
}

bool write_recent(const Timeline *timeline, size_t window, LeastChange least,
                  const Cautions *cautions)
{
	if (is_idle_number(timeline, window, least))
		return true;
	if (has_ended(timeline, window))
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
		Movement moved = movement_in(timeline, window, least);
		remarks = put_movement(out, timeline, &moved);
		pair = pair_of_levels(timeline, moved.spans, cautions);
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
