/* The parts that records about timelines are made of. */
#pragma once

#include "history/recent.h"
#include "series/pair.h"

/* The name under which x is written; NULL for none. */
void set_x_name(const char *name);
/* Starts a record with the identity, the branch and the host. */
Buf *begin_timeline_record(const Timeline *timeline);
/* Returns a note if the values have no ratio, else NULL. */
const char *put_levels(Buf *out, const Timeline *timeline, double baseline, double candidate,
                       Match match);
/* Two points as sides, each with its setup. */
Pair pair_of_points(const Timeline *timeline, size_t before, size_t after,
                    const Cautions *cautions);
void put_or_null(Buf *out, const char *name, Str json);
void put_revision(Buf *out, const Revision *revision);
/* Why the outcome has failed or has no value; NULL if nothing says. */
const char *reason_of(const Timeline *timeline, const RevisionOutcome *outcome);

/* What the gate must know of a comparison besides its values. All zero is nothing. */
typedef struct {
	const char *undecided; /* why, if the candidate rests on too few runs */
	double settled;        /* what it would then be without them */
	bool within_noise;
	bool with_suite;    /* what went wrong is told of the whole suite too */
	const char *accept; /* the line for --known */
	const char *note;
} Remarks;

void put_remarks(Buf *out, const Remarks *remarks);
/* Adds what the newest revision says of its runs, and ends the record. */
void end_recent_record(Buf *out, const Timeline *timeline, const RecentWindow *window, Pair *pair,
                       const Remarks *remarks);
/* For a timeline that has no newest value, or nothing to hold it against. `level` is its last. */
void write_one_sided(const Timeline *timeline, const RecentWindow *window, double level,
                     bool with_suite, const Cautions *cautions);
