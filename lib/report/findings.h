/*
 * The one model of a report on comparisons: its headline, its topics in order, and their findings,
 * worst first. All text is plain, and may hold anything: each writer escapes it in its own way.
 *
 * Start from all zero, call findings_add for each record, then findings_finish, then read.
 */
#pragma once

#include "comparison/comparison.h"
#include "records/cautions.h"
#include "report/gate.h"
#include "report/naming.h"

/* Each verdict before "pass" is the topic of its own number. These follow, in the order shown. */
typedef enum {
	TOPIC_EXCUSED = VERDICT_PASS,
	TOPIC_NO_CHANGE_SHOWN, /* passed, but the samples could hide a change past the limit */
	TOPIC_UNCHANGED,
	TOPIC_NOT_COMPARED, /* passed with no value on either side */
	TOPIC_UNJUDGED,
	TOPIC_COUNT
} Topic;

const char *topic_heading(Topic topic);
/* What follows a count: "regressions", "no change shown". */
const char *topic_counted_as(Topic topic, size_t count);
bool topic_fails(Topic topic);
/* Whether its rows ask nothing of the reader, and may be folded away. */
bool topic_is_routine(Topic topic);

/* One comparison. A number that it lacks is NAN, and a text empty. */
typedef struct {
	Topic topic;
	Judgement judgement; /* only if it is not TOPIC_UNJUDGED; its texts last with the report */
	Str metric;
	Better better;
	double baseline, candidate, change_pct, low_pct, high_pct;
	double p;                          /* the corrected one, if there is one */
	Str baseline_json, candidate_json; /* as read; empty for an average of ratios, which has none */
	Str remark;                        /* the gate's reason, and the comparison's note */
	Str aside;        /* what the remark adds to a row that shows the change and the limit */
	bool needs_aside; /* the row's numbers do not explain its topic */
	bool failed;      /* the candidate's run did */
} Finding;

/* Something that tells findings apart: their name, package, case, arm or commit. */
typedef struct {
	const char *field, *title;
	Map values;
	Sizes value_of; /* by finding; it ends after the last one that has a value */
} OldLabel;

typedef struct {
	VEC(Finding) findings;         /* in the order in which they were added */
	Sizes topics[TOPIC_COUNT];     /* numbers of findings, worst first */
	VEC(OldLabel) labels;          /* the name first */
	VEC(const OldLabel *) columns; /* the name, and the labels that differ between findings */
	Map setups;                    /* the ways in which the sides' setups differ */
	Cautions cautions;             /* to show under the headline, after those */
	double largest_change;         /* in percent, either way; finite */
	bool has_intervals, has_p, has_corrected_p;
	bool has_metric_column; /* the metrics differ, or nothing else names a row */
	bool limits_differ;
	Gate gate;

	Map fractional_metrics; /* those with a value that is no whole number */
	ComparisonReader reader;
	Arena text;
	Buf scratch[2], line;
} Findings;

/* Whether the record is a comparison, judged or not. */
bool findings_takes(const Record *record);
/* Any other record is fatal. */
void findings_add(Findings *report, const Record *record);
void findings_finish(Findings *report);
void findings_release(Findings *report);

/* "PASS", "FAIL" or "NOTHING COMPARED"; NULL if nothing failed and some finding is unjudged. */
const char *findings_answer(const Findings *report);
/* "2 regressions, 1 missing, 7 unchanged". */
void findings_add_counts(Buf *out, const Findings *report);
/* The same with the routine topics as one: "2 regressions, 9 passed". */
void findings_add_brief_counts(Buf *out, const Findings *report);
/* What all findings share, if anything: "new.txt against old.txt, package example/p". */
void findings_add_context(Buf *out, const Findings *report);
/* These add ", metric cycles" and ", limit 5%" to such a context, if that holds for all. */
void findings_add_shared_metric(Buf *out, const Findings *report);
void findings_add_shared_limit(Buf *out, const Findings *report);
/* The cautions as one clause, if there are any. */
void findings_add_caution(Buf *out, const Findings *report);
/* A sentence to put under a topic's heading, if it needs one. */
void findings_add_topic_note(Buf *out, const Findings *report, Topic topic);

Str old_label_of(const OldLabel *label, size_t finding);
/* "package example/p". */
void label_add_value(Buf *out, const OldLabel *label, size_t finding);
/* One of the finding's two values. Counts keep every digit if all of their metric's are whole, so
 * that a column has one notation. With `digits` 0 it is as it was read. */
void findings_add_value(Buf *out, const Findings *report, const Finding *finding, Side side,
                        int digits);
/* "5%", "2 ms" or "5% and 2 ms"; nothing if it has none. */
void finding_add_limit(Buf *out, const Finding *finding);
/* The change in percent that passes all of its limits; NAN if it has none. */
double finding_limit_pct(const Finding *finding);
/* "-1.20% to +3.40%"; nothing if there is no interval. */
void finding_add_interval(Buf *out, const Finding *finding);
/* `change` counted toward worse, in the finding's direction. */
double finding_harm(const Finding *finding, double change);
