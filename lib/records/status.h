/* What a "status" says of the run that gave a record. The words stand in one table, in status.c. */
#pragma once

#include "ndjson/field.h"

typedef enum {
	STATUS_NONE,
	STATUS_GOOD,   /* ok, PASS */
	STATUS_FAILED, /* failed, FAIL, timeout */
	STATUS_SKIPPED,
	STATUS_ABSENT,  /* MISSING_LOG, MISSING_TEST_DIR */
	STATUS_UNKNOWN, /* UNKNOWN: the log gave no verdict */
	STATUS_FOREIGN, /* any other word */
} Status;

Status status_parse(Str word);

/* Whether whatever numbers come with this status measure nothing. */
bool status_voids_values(Status status);
/* Whether it says neither good nor bad, so that only the same word in the baseline excuses it. */
bool status_is_unclear(Status status);
/* Whether the candidate failed, or has a word short of success that the baseline has not. */
bool status_is_lost(Str baseline, Str candidate);
/* For what a command says of its own run: no status, a good one, or the exit status 0. */
bool status_reports_success(Str word);
/* The word for two runs taken as one, in which a failure is never lost: one of the two, or "mixed"
 * if nothing tells which is the bad one. */
Str status_of_both(Str a, Str b);
