/* What history_add has noted of the records, for history_finish. For lib/history alone. */
#pragma once

#include "history/history.h"
#include "records/metric_set.h"
#include "records/outcome.h"
#include "records/setup.h"

/* A revision on a branch. */
typedef struct {
	size_t revision, branch;
	size_t position; /* in the order of branches, then of revisions; equal for stops that are one */
	size_t age;
} Stop;

/* One record. Its texts are numbers in the intake's `texts`. */
typedef struct {
	uint32_t stop, logged, status, reason, setup;
	uint32_t readings;
	size_t first_reading;
} NotedRecord;

typedef struct {
	uint32_t metric;
	Better stated;
	double value;
} MetricReading;

/* One identity. */
typedef struct {
	const Record *identity;
	VEC(NotedRecord) records;
	VEC(MetricReading) readings;
	bool has_nulls;     /* it had a metric before it had any value, */
	size_t null_metric; /* such as this one */
} Subject;

typedef struct {
	size_t records;
	bool taken;
	size_t pattern; /* the number of the first in the options that it matches, else 0 */
} BranchUse;

struct HistoryIntake {
	HistoryOptions options;
	MetricSet metrics;
	VEC(Better) stated; /* for each metric that is present */
	SetupReader setup_reader;

	KeySpec identity, renamed_identity;
	Map identities_read, subject_keys;
	Sizes subject_of; /* each identity as it was read */
	VEC(Subject) subjects;

	Map revision_keys, stop_keys, branch_names;
	VEC(Revision) revisions;
	VEC(Stop) stops;
	VEC(BranchUse) branches; /* the first is that of records that name none */
	size_t last_revision;
	Place unplaced; /* a record with no commit, date or x */

	Map texts; /* the first is empty */
	uint32_t last_logged, last_status, last_reason;
	OutcomeReader outcome;
	Lookup logged, commit, date, x, branch, host;
	Buf key, last_position_json;
	double last_position;
	Arena revision_text;
};

/* Sets each revision's rank, and each stop's branch, position and age. Returns whether more than
 * one branch is left. */
bool order_stops(History *history);
