/*
 * A history as reports and charts show it: each series with its points, its steps and its state.
 * All of that is as steptest finds it. Texts and revisions last as long as the program.
 */
#pragma once

#include "records/metric.h"
#include "report/input.h"
#include "report/report.h"

enum { USUAL_RECENT = 10 };

typedef struct {
	const char *commit; /* whole; empty if unknown */
	const char *date;   /* only the day, unless it takes the time to tell revisions apart */
	const char *name;   /* its short commit, else its date, else "point 12" */
	double seconds;     /* since 1970; NAN if unknown */
	size_t rank;
} ShownRevision;

typedef struct {
	double value, level; /* NAN where the run gave no value */
	const ShownRevision *revision;
} ShownPoint;

typedef struct {
	size_t first, last; /* the first point off the old level, and the first at the new one */
	const ShownRevision *revision, *previous; /* of `first`, and of the value before it */
	size_t age;                               /* how many revisions are newer than `revision` */
	double before, after;
	Tone tone;
	bool is_cause; /* it is recent, and goes the way that the level has gone since then */
} ShownStep;

/* In the order in which they deserve attention. A series has the first that holds. */
typedef enum {
	SERIES_WORSE,
	SERIES_FAILED,
	SERIES_OUTLYING, /* its newest point is too far off to pass for a spike */
	SERIES_CHANGED,  /* and nothing says which way is better */
	SERIES_BETTER,
	SERIES_ABSENT,
	SERIES_TOO_SHORT,
	SERIES_STEADY,
	SERIES_ENDED,
	SERIES_STATES
} SeriesState;

typedef struct {
	const char *name, *anchor, *metric;
	Better better;
	VEC(ShownPoint) points; /* oldest first; never empty */
	Doubles values;         /* of the points that have one */
	VEC(ShownStep) steps;
	SeriesState state;
	bool has_failed;    /* in the newest run, even if it had got worse before */
	const char *remark; /* on its newest run; NULL if there is nothing to say */
	double moved;       /* the size of its recent change */
	size_t place;       /* in the input */
	const Record *identity;
	const char *branch;
} ShownSeries;

typedef struct {
	Strings metrics;   /* else every known one */
	size_t recent;     /* how many of the newest points are */
	const char *title; /* of the page's section, if the series are to have anchors */
} ShownOptions;

typedef struct {
	ShownOptions options;
	VEC(ShownSeries) series;        /* the most urgent first */
	const char *shared;             /* what all their names have */
	VEC(ShownRevision *) revisions; /* by rank; NULL for one that no series has */
} ShownHistory;

/* `kind` is INPUT_POINTS, or else the levels are found here, with steptest's defaults. */
ShownHistory shown_history_read(Table *input, InputKind kind, ShownOptions options);
void shown_history_release(ShownHistory *history);

/* How far apart two levels are, the same for a doubling as for a halving. */
double step_size(double before, double after);
/* "+12.5%", or "from 0". */
const char *step_text(const ShownStep *step);
/* "time, lower is better". */
const char *series_caption(const ShownSeries *series);

typedef struct {
	const char *heading, *counted_as;
	Tone tone;
	Prominence prominence;
} StateWords;

const StateWords *state_words(SeriesState state);

/* Adds the answer and the tables, if it has a series. Without `lists_all`, there are no rows for
 * series that ask nothing of the reader, nor for earlier steps. */
void report_history(Report *report, const ShownHistory *history, bool lists_all);
