/* Histories as they are drawn: each series with its points, its levels and its steps. */
#pragma once

#include "records/metric.h"
#include "report/input.h"
#include "report/names.h"
#include "stats/sort.h"

typedef struct {
	double value, level; /* NAN where the run gave no value */
	size_t revision;     /* its number in `revisions` */
} TracePoint;

typedef struct {
	size_t first, last; /* the first point off the old level, and the first at the new one */
	double before, after;
} TraceStep;

typedef struct {
	const char *metric;
	Better better;
	VEC(TracePoint) points; /* oldest first; never empty */
	VEC(TraceStep) steps;
	const char *failure; /* why its own last run failed or gave no value; else NULL */
	size_t age;          /* how many revisions are newer than its last, where that is known */
} Trace;

typedef struct {
	const char *commit, *date; /* empty if unknown */
	double seconds;            /* since 1970; NAN if unknown */
} TraceRevision;

typedef struct {
	VEC(Trace) traces;
	RowNames names; /* a row for each trace */
	VEC(TraceRevision) revisions;
	Map revision_keys;
	bool has_commits, has_dates;
} Traces;

/* `kind` is INPUT_POINTS, or else the levels are found here, as steptest finds them by default.
 * Takes the metrics named, or else every known one. */
Traces traces_gather(Table *input, InputKind kind, Strings metrics);
void traces_release(Traces *traces);

/* Its short commit, else its day, else nothing. Lasts as long as the program. */
const char *revision_name(const TraceRevision *revision);

typedef enum { TURN_WORSE, TURN_BETTER, TURN_NEUTRAL } Turn;

Turn turn_of(Better better, double before, double after);
/* The class that colours it. */
const char *turn_colour(Turn turn);
/* "+12.5%", or "from 0". Lasts as long as the program. */
const char *turn_text(double before, double after);

/* Whether its having no step says nothing. */
bool trace_is_too_short(const Trace *trace);

/* What is wrong with it in the history's newest run; NULL if nothing is. */
const char *trace_trouble(const Trace *trace);

enum { USUAL_RECENT = 10 };

/* What has happened lately, in the order in which it deserves attention. */
typedef enum {
	NEWS_FAILED,
	NEWS_WORSE,
	NEWS_CHANGED,
	NEWS_BETTER,
	NEWS_TOO_SHORT,
	NEWS_NONE,
	NEWS_ENDED
} News;

typedef struct {
	size_t trace;
	News news;
	double before, after;  /* the level `recent` points ago, and the newest; NAN if there is none */
	const TraceStep *step; /* the largest in that direction since; NULL if there is none */
} TraceNews;

/* One for each trace, most urgent first. The caller frees them. */
TraceNews *traces_news(const Traces *traces, size_t recent);
