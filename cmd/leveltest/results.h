/* What was found of each timeline and each suite, and the records that say it. */
#pragma once

#include "history/suite.h"
#include "hold.h"

typedef struct {
	Held held;
	size_t size;   /* 0 if nothing was compared; for a suite, the series that make it up */
	size_t before; /* the point whose setup stands for the baseline's */
	double to_accept_pct;
} Result;

typedef struct {
	const History *history;
	Suites suites;
	Result *of_timelines, *of_suites;
	Revision own;       /* of the runs */
	Revision to_accept; /* what a line that accepts them names */
} Results;

Results results_of(const History *history, const NewRun *run);
void write_results(const Results *results, const Cautions *cautions);
void write_suspects(const Results *results);
void results_release(Results *results);
