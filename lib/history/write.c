#include "history/write.h"

#include <math.h>

#include "io/quote.h"
#include "ndjson/write.h"

static const Words own_fields =
    WORDS("ci_low_pct", "ci_high_pct", "n_baseline", "n_candidate", "shape", "index", "commit",
          "previous_commit", "date", "earliest_index", "latest_index", "end_index", "end_commit",
          "end_date", "points", "newest", "accepted", "value", "fitted", "samples", "status",
          "reason", "p", "accept", "settled", "within_noise", "with_suite", "suite_size",
          "creep_pct", "creep_since", "could_miss_pct", "commits_ago");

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
		if (timeline->host)
			put_string(&members, "host", timeline->host);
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

Pair pair_of_points(const Timeline *timeline, size_t before, size_t after, const Cautions *cautions)
{
	const RevisionOutcome *old = timeline_point(timeline, before),
	                      *new = timeline_point(timeline, after);
	return (Pair){.metric = str(timeline->metric),
	              .sides = {{.present = true, .setup = old->setup},
	                        {.present = true, .setup = new->setup, .cautions = new->cautions}},
	              .cautions = cautions};
}

void put_or_null(Buf *out, const char *name, Str json)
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

const char *reason_of(const Timeline *timeline, const RevisionOutcome *outcome)
{
	if (outcome->reason || !outcome->impossible)
		return outcome->reason;
	return keepf("%s is 0 or less", timeline->metric);
}

/* Valid until `scratch` changes; empty for NULL. */
static Str as_json(Buf *scratch, const char *text)
{
	scratch->n = 0;
	if (text)
		quote_json(scratch, str(text));
	return buf_str(scratch);
}

void put_remarks(Buf *out, const Remarks *remarks)
{
	if (remarks->within_noise)
		put_bool(out, "within_noise", true);
	if (remarks->undecided)
		put_number(out, "settled", remarks->settled);
	if (remarks->with_suite)
		put_bool(out, "with_suite", true);
	if (remarks->accept)
		put_string(out, "accept", remarks->accept);
	if (remarks->note)
		put_string(out, "note", remarks->note);
}

void end_recent_record(Buf *out, const Timeline *timeline, const RecentWindow *window, Pair *pair,
                       const Remarks *remarks)
{
	static Buf status_before, status, reason;
	size_t n = timeline->values.n;
	const RevisionOutcome *before =
	    n ? timeline_point(timeline, window_start(timeline, window)) : NULL;
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	put_count(out, "points", n);
	put_number(out, "newest", !last->age && last->measured ? last->value : NAN);
	if (before && !status_voids_values(status_parse(str(before->status))))
		pair->sides[BASELINE].status = as_json(&status_before, before->status);
	if (!last->age) {
		const char *why = reason_of(timeline, last);
		pair->sides[CANDIDATE].status = as_json(&status, last->status);
		pair->sides[CANDIDATE].reason = as_json(&reason, why ? why : remarks->undecided);
		pair->flaws.count[FLAW_FAILED_CANDIDATE] = last->failures;
		pair->flaws.count[FLAW_INVALID_CANDIDATE] = last->impossible;
		pair->flaws.count[FLAW_UNDECIDED] = remarks->undecided ? 1 : 0;
	}
	put_pair_doubts(out, pair);
	put_remarks(out, remarks);
	record_end();
}

void write_one_sided(const Timeline *timeline, const RecentWindow *window, double level,
                     bool with_suite, const Cautions *cautions)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	Buf *out = begin_timeline_record(timeline);
	Remarks remarks = {.with_suite = with_suite};
	Pair pair = {.metric = str(timeline->metric), .cautions = cautions};
	if (is_new_and_null(timeline, window)) {
		put_levels(out, timeline, NAN, NAN, MATCH_CANDIDATE_ONLY);
		pair.sides[CANDIDATE].has_only_nulls = true;
	} else if (last->age || !last->measured) {
		put_levels(out, timeline, level, NAN, last->age ? MATCH_BASELINE_ONLY : MATCH_BOTH);
	} else {
		put_levels(out, timeline, NAN, last->value, MATCH_CANDIDATE_ONLY);
		pair.sides[CANDIDATE].cautions = last->cautions;
		remarks.note = "too few points to judge";
	}
	end_recent_record(out, timeline, window, &pair, &remarks);
}
