/* A suite is the timelines of one metric on one branch and host. What befalls most of them is one
 * finding, which is named "(all)". */
#pragma once

#include "history/write.h"

enum { SMALLEST_SUITE = 3 };

typedef struct {
	Timeline whole; /* stands for them all in a record, and has no points */
	Sizes members;  /* those that are known and have not ended, by their numbers in the history */
	bool is_broken; /* most are missing from the newest revision, or went wrong in it */
} Suite;

typedef struct {
	VEC(Suite) all;
	size_t *of_timeline; /* NOT_FOUND for none */
} Suites;

Suites suites_of(const History *history, const RecentWindow *window);
void suites_release(Suites *suites);

/* Writes a record for each that is broken. */
void write_broken_suites(const Suites *suites, const History *history, const Cautions *cautions);
/* Whether such a record speaks for this timeline too. */
bool broke_with_suite(const Suites *suites, const History *history, size_t timeline);

/* Starts the record of a suite that is measured in `size` of its members. */
Buf *begin_suite_record(const Suite *suite, size_t size, double baseline, double candidate);
void end_suite_record(Buf *out, const Remarks *remarks, const Cautions *cautions);
/* The line for --known that accepts a step in all of its members; NULL if there is none. */
const char *suite_entry_for(const Suite *suite, const Revision *revision, double pct);
