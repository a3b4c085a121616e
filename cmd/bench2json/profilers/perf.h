/* What the three outputs of perf stat share: the counts of one run. */
#pragma once

#include "../format.h"

typedef struct {
	Str event, unit;
	Str place;          /* in time with -I, and in the machine with -A, --per-core and the like */
	double value;       /* NAN if it was not counted */
	double running_pct; /* the share of the time for which it was counted; 0 if not stated */
} PerfCount;

typedef struct {
	Str unit;
	double total;
	double running_pct, counts; /* the sum of the shares, and how many there are */
} PerfTotal;

/* All zero is empty. */
typedef struct {
	Map events, counts_seen;
	VEC(PerfTotal) totals;
	Arena text;
	Str command;
	Str stray;   /* a line that may be a broken row */
	Str failure; /* such as the line that reports a signal */
} PerfRun;

/* Adds up intervals and places. False, with nothing added, if the run has this very count. */
bool perf_add(PerfRun *run, const PerfCount *count);
/* For the outputs with no title, where a count that comes again starts the next run. */
void perf_add_or_start_run(Input *input, PerfRun *run, const PerfCount *count);
/* Begins a result that has only the run's identity and setup. */
void perf_begin_sample(Input *input, const PerfRun *run);
/* Begins a result with the run's counts. */
void perf_begin_result(Input *input, const PerfRun *run);
/* Writes the run if it has anything, and empties it. */
void perf_write(Input *input, PerfRun *run);
void perf_release(PerfRun *run);

/* Whether the line is perf's report of a signal, as in "./a.out: Segmentation fault". */
bool perf_reports_signal(Str line);
/* Takes the date from "# started on ...", and returns whether the line is that. */
bool perf_take_date(Input *input, Str line);
/* A count in any locale, or "<not counted>", which is NAN. */
bool perf_parse_count(Str text, double *value);
