/*
 * Results over time, as a timeline for each identity and metric. The records of one commit are one
 * point, which has their median.
 *
 *     History history;
 *     history_start(&history, (HistoryOptions){0});
 *     for each record: history_add(&history, record);
 *     history_finish(&history);
 *     for each of history.timelines: timeline_find_levels(timeline, DEFAULT_LEAST_CHANGE);
 *     history_release(&history);
 */
#pragma once

#include "history/logged.h"
#include "series/labels.h"
#include "series/metric_set.h"
#include "stats/level.h"
#include "stats/steps.h"

/* A place in the history. The texts are JSON, and empty where the records have no such field. */
typedef struct {
	Str commit, date, x;
	double order; /* x, else the date in seconds, else NAN */
	size_t rank;  /* among all revisions, oldest first */
	Place place;  /* of its first record */
	bool is_new;  /* it holds the runs that history_add_run was given */
} Revision;

static inline Str revision_commit(const Revision *revision)
{
	return str_trim(json_bare(revision->commit));
}

/* What the records of one revision say of a timeline. */
typedef struct {
	const Revision *revision;
	size_t age;     /* how many revisions of its branch and host are newer */
	double value;   /* NAN if there is none: a gap */
	size_t samples; /* that gave the value */
	size_t index;   /* among the points; for a gap, that of the next point */
	Str setup;      /* of the value: see records/setup.h */
	Str cautions;   /* of the value, as JSON */
	/* Of the run that was logged last, where a commit was run more than once: */
	const char *status, *reason; /* NULL for none */
	size_t failures;             /* samples whose status is a failure */
	size_t impossible;           /* values that cannot be a measurement, such as a time of 0 */
	bool measured;               /* it gave a value */
} RevisionOutcome;

/* One of several runs that make a point. */
typedef struct {
	size_t point;
	size_t run; /* a number that is the same in every timeline */
	double value;
} Rerun;

typedef struct {
	const Record *identity;
	const char *metric;
	const char *branch; /* NULL unless the history has several */
	const char *host;   /* NULL unless it is one of several that recur */
	Better better;
	bool is_known;                 /* else it is a number that nothing explains */
	bool is_reference;             /* it shows the speed of the machine */
	VEC(RevisionOutcome) outcomes; /* oldest first; never empty */
	Doubles values;                /* of the points, which are the outcomes that have one */
	Sizes points;                  /* the number of each point's outcome */
	VEC(Rerun) reruns;             /* in the order of the points, and then of logging */
	size_t inherited;  /* how many of the first points are of the branch that its own grew from */
	size_t suite_size; /* how many benchmarks the history has */
	double *fitted;    /* the level at each point; this and `shifts` need timeline_find_levels */
	Shifts shifts;
} Timeline;

typedef struct HistoryIntake HistoryIntake;

/* Is lent a timeline, which is then released. */
typedef void TakeTimeline(void *taker, Timeline *timeline);

/* All zero is the default. */
typedef struct {
	const char *x;         /* the field to order by; else "date", else the order of reading */
	Strings metrics;       /* else every known metric */
	Strings by;            /* else the identity */
	const Labels *labels;  /* those that tell tests apart join the identity */
	Strings branches;      /* patterns of those to join, in this order; else each is apart */
	bool judges;           /* unknown numbers have timelines too, and parts of a sum have none */
	bool takes_unknown;    /* the first of those alone */
	bool keeps_nulls;      /* an identity with nothing but nulls has a timeline too */
	size_t recent;         /* if so many commits are watched, a branch continues the main one */
	const char *reference; /* a pattern for the benchmarks that show the speed of the machine */
	NewRun *new_run;       /* leaves out all that the runs of history_add_run do not build on */
	/* Gives the fields of an identity as they are called today. The result must last. */
	const Record *(*rename)(const Record *identity);
	/* If set, gets each timeline as it is made, so that they are never all in memory. */
	TakeTimeline *take;
	void *taker;
} HistoryOptions;

typedef struct {
	VEC(Timeline) timelines; /* in the order in which they first appear */
	bool has_revisions;      /* the records have a commit, a date or x: else each is a point */
	const Revision *newest, *read_last;
	const MetricSet *metrics;
	Map branches;
	size_t pooled_hosts; /* that recur, and that `by` keeps together */
	bool branch_matched; /* some record is of a branch that the options name */
	HistoryIntake *intake;
} History;

/* For the labels of a history, in which a run is what was logged at once for one revision. */
Labels history_labels(HistoryOptions options);
void history_start(History *history, HistoryOptions options);
void history_add(History *history, const Record *record);
/* After those: the records of numbered runs, which together are the newest revision. */
void history_add_run(History *history, const Record *record, size_t run);
/* Makes the timelines. */
void history_finish(History *history);
void history_release(History *history);

void timeline_find_levels(Timeline *timeline, LeastChange least);
/* Once it has levels: a number that nothing explains is worth showing only if it has moved. */
static inline bool timeline_is_of_note(const Timeline *timeline)
{
	return timeline->is_known || timeline->shifts.n;
}
void timeline_release(Timeline *timeline);
static inline const RevisionOutcome *timeline_point(const Timeline *timeline, size_t index)
{
	return &timeline->outcomes.at[timeline->points.at[index]];
}
/* 1 if more is worse, -1 if less is, and 0 if either may be. */
int timeline_worse_side(const Timeline *timeline);
/* Puts up to LEVEL_POINTS of the values before `end` into `scaled`, and returns how many. They are
 * logarithms if those and all later ones are positive. */
size_t timeline_scaled(const Timeline *timeline, size_t end, double *scaled, bool *logarithmic);
/* The runs of a point, which are none if it had only one and is not new. Returns how many. */
size_t timeline_reruns(const Timeline *timeline, size_t point, const Rerun **first);
