/*
 * Comparisons, as every table and chart of them needs them: each under a topic, worst first.
 *
 * Start from findings_start, add each record, then finish, then read.
 */
#pragma once

#include "comparison/comparison.h"
#include "listing/table.h"
#include "records/cautions.h"
#include "report/report.h"
#include "stats/agreement.h"
#include "stats/sort.h"

#define SIDES_OPTION(names)                                                                    \
	{                                                                                          \
		"sides", 0, "A,B", OPT_COMMAS, &(names), "what to call the baseline and the candidate" \
	}

/* Each verdict before "pass" is the topic of its own number. These follow, in the order shown. */
typedef enum {
	TOPIC_EXCUSED = VERDICT_PASS,
	TOPIC_NO_CHANGE_SHOWN, /* passed, but the samples could hide a change past the limit */
	TOPIC_WITHIN_BUDGET,   /* and with no baseline */
	TOPIC_UNCHANGED,
	TOPIC_NOT_COMPARED, /* passed with no value on either side */
	TOPIC_UNJUDGED,
	TOPIC_LEFT_OUT, /* of a correlation, for having no ratio */
	/* Of profdiff's parts: */
	TOPIC_TOTAL,
	TOPIC_GREW,
	TOPIC_SHRANK,
	TOPIC_MOVED,
	TOPIC_OTHER_PARTS,
	TOPIC_COUNT
} Topic;

const VerdictMeaning *topic_meaning(Topic topic);
/* What follows a count: "regressions", "with no change shown". */
const char *topic_counted_as(Topic topic, size_t count);
Tone topic_tone(Topic topic);

/* One comparison. A number that it lacks is NAN. */
typedef struct {
	double values[SIDES], change_pct, low_pct, high_pct;
	double p; /* the corrected one, if there is one */
	double limit_pct, limit_absolute, hidden_pct;
	const char *as_read; /* the values with a blank between, if a double would not do; else NULL */
	const char *remark;  /* the gate's reason, and the comparison's note */
	uint32_t aside;      /* where the part of the remark starts that a row's numbers do not say */
	uint32_t no_ratio;   /* 0, or why it has none: 1 more than a number in `reasons` */
	uint32_t series;
	uint32_t step_age; /* 0, or 1 more than the commits since the step that it fails by */
	Topic topic;
	Better better;
	bool failed;      /* the candidate's run did */
	bool is_zero;     /* it gave 0 or less, where the baseline has more */
	bool is_suite;    /* it is of all the benchmarks at once */
	bool is_relative; /* an average of ratios: its two values are in no unit */
} Finding;

/* The findings of one arm and metric. */
typedef struct {
	size_t first;
	Agreement agreement; /* only of a correlation; `furthest` is the number of a finding */
} FindingSeries;

typedef struct {
	int digits;            /* of values; 0 keeps them as they were read */
	bool ignores_verdicts; /* which then need not be the gate's */
	bool gets_no_table;    /* so that a correlation needs no `order` or `counts` */
	const char *sides[SIDES];

	VEC(Finding) rows; /* in the order in which they were added */
	RowNames names;
	const Label *metrics;
	VEC(bool) has_fraction; /* by the number of the metric: some value is no whole number */
	VEC(FindingSeries) series;
	Sizes order;                /* of the rows, by topic and worst first */
	size_t counts[TOPIC_COUNT]; /* of the rows */
	size_t with_ratio;
	size_t with_suite; /* rows that are excused since a finding of the whole suite tells of them */
	Map accepts;       /* the lines that would accept the rows that fail */
	Map reasons, setups; /* `setups` has the ways in which the sides' setups differ */
	Cautions cautions;
	Gate gate;
	/* Bare pairs, with no verdict or interval: they read as one side against the other. */
	bool is_correlation;
	bool has_parts; /* profdiff's, not judged */
	bool has_steps; /* of a history */
	bool has_intervals, has_corrected_p, limits_differ;
	double stall_one_in; /* the least that a comparison states, or 0 */
	double farthest_pct; /* the change that a scale should reach, to serve the rows that fail */

	LabelSet series_labels;
	Map series_keys;
	ComparisonReader reader;
	Arena text;
	Buf scratch[2], line;
} Findings;

/* For both, `sides` is what SIDES_OPTION was given. */
void check_sides(Strings sides);
Findings findings_start(Strings sides);
/* A record that is no comparison is fatal. */
void findings_add(Findings *all, const Record *record);
void findings_finish(Findings *all);
/* Adds every row of the table, and finishes. */
void findings_read(Findings *all, Table *table);
void findings_release(Findings *all);

/* parts.c. */
Topic topic_of_part(const Record *record);
void describe_part(Buf *remark, const Record *record);
/* Turns each part's change and interval, which are in its own unit, into percent of its whole. */
void relate_parts_to_wholes(Findings *all);

/* NAN unless both values are measurements above 0. */
double finding_ratio(const Finding *finding);
/* Its change, interval and limit, with worse to the positive side. */
Gauge finding_gauge(const Findings *all, const Finding *finding);
/* The rows that have a ratio, `with_ratio` of them, by rising ratio. With `by_series`, those of a
 * series come together. The caller frees them. */
Ranked *findings_by_ratio(const Findings *all, bool by_series);

/* The texts below last as long as the program. */

/* What tells the series from the others; empty if it is alone. */
const char *series_title(const Findings *all, size_t series);
/* "5 of 73 rows shown", or "73 rows". */
const char *findings_coverage(const Findings *all);
/* "2: no workload", for the commonest reasons why rows have no ratio. The caller frees `at`. */
Strings findings_reason_lines(const Findings *all, size_t most);
