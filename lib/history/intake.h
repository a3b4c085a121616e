/* What history_add has noted of the records, for history_finish. For lib/history alone. */
#pragma once

#include "history/history.h"
#include "series/gather.h"

/* A revision on a branch and a host. */
typedef struct {
	size_t revision, branch, host;
	size_t lane;     /* NOT_FOUND if it is left out */
	size_t position; /* in the order of lanes, then of revisions; equal for stops that are one */
	size_t age;
} Stop;

/* A branch and a host that have timelines of their own. */
typedef struct {
	size_t branch, host; /* 0 for none */
	bool is_wanted;
	size_t parent; /* the lane that it continues, or NOT_FOUND */
	size_t fork;   /* how many of the oldest revisions it may take from there */
} Lane;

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
	VEC(bool) is_control;    /* likewise */

	/* Where there is renaming: each identity as it was read, and its subject. */
	KeySpec identity;
	Map identities_read;
	Sizes subject_of;

	Map revision_keys, stop_keys, branch_names, host_names; /* the first name of each is empty */
	VEC(Revision) revisions;
	Commits commits; /* by rank */
	VEC(Stop) stops;
	VEC(Lane) lanes;
	VEC(BranchUse) branches; /* the first is that of records that name none */
	size_t last_revision;
	Place unplaced; /* a record with no commit, date or x */

	Map texts; /* the first is empty */
	uint32_t last_logged, last_status, last_reason;
	Lookup logged, commit, date, x, branch, host, control;
	Buf key, last_position_json;
	double last_position;
	Arena revision_text;
};

/* The steps of history_finish, in their order. */
void rank_revisions(History *history);
/* Makes the lanes, and places each stop. Returns whether more than one branch is left. */
bool assign_lanes(History *history);
bool is_reference(const HistoryIntake *intake, size_t subject);
void divide_by_references(HistoryIntake *intake);
