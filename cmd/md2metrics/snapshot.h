/* Saves records in the form that Polaris's correlation scripts load. */
#pragma once

#include "ndjson/backlog.h"
#include "scorecard/scorecard.h"

/* The records of each category so far. All zero is empty. */
typedef struct {
	Backlog categories[HEADLINE_COUNT];
} Snapshot;

typedef struct {
	const char *tag, *folder, *input_url;
	bool cached;
} SnapshotOptions;

/* Takes what the format can hold of `records`, and warns of the rest. */
void snapshot_add(Snapshot *snapshot, Backlog records);
/* Replaces FOLDER/TAG's files, and releases the snapshot. */
void snapshot_save(Snapshot *snapshot, const SnapshotOptions *options);
