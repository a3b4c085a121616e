/* What history_add has noted of the records, for history_finish. For lib/history alone. */
#pragma once

#include "history/history.h"
#include "series/gather.h"

/* A revision on a branch. */
typedef struct {
	size_t revision, branch;
	size_t position; /* in the order of branches, then of revisions; equal for stops that are one */
	size_t age;
} Stop;

/* One record. Its texts are numbers in the intake's `texts`. */
typedef struct {
	uint32_t stop, logged, status, reason, setup, cautions;
} NotedRecord;

/* Those of one subject. A value's tag is the number of its record. */
typedef VEC(NotedRecord) NotedRecords;

typedef struct {
	size_t records;
	bool taken;
	size_t pattern; /* the number of the first in the options that it matches, else 0 */
} BranchUse;

struct HistoryIntake {
	HistoryOptions options;
	Gathering all;
	VEC(NotedRecords) noted; /* for each subject */

	/* Where there is renaming: each identity as it was read, and its subject. */
	KeySpec identity;
	Map identities_read;
	Sizes subject_of;

	Map revision_keys, stop_keys, branch_names;
	VEC(Revision) revisions;
	VEC(Stop) stops;
	VEC(BranchUse) branches; /* the first is that of records that name none */
	size_t last_revision;
	Place unplaced; /* a record with no commit, date or x */

	Map texts; /* the first is empty */
	uint32_t last_logged, last_status, last_reason;
	Lookup logged, commit, date, x, branch, host;
	Buf key, last_position_json;
	double last_position;
	Arena revision_text;
};

/* Sets each revision's rank, and each stop's branch, position and age. Returns whether more than
 * one branch is left. */
bool order_stops(History *history);
