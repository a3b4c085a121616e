/* The gate's answer, worked out again from the records that it judged: a writer's --exit-status. */
#pragma once

#include "comparison/verdict.h"
#include "feed/feed.h"

#define EXIT_STATUS_OPTION(flag)                                                         \
	{                                                                                    \
		"exit-status", 'e', NULL, OPT_FLAG, &(flag), "then exit 0 or 1 as benchgate did" \
	}

/* Each file is one run of the gate, and all must pass. All zero is empty. */
typedef struct {
	Tally tally; /* of the file being read */
	const char *file;
	bool earlier_file_failed;
	size_t judged;
} Gate;

/* Dies if it has none. */
void require_verdict(const Record *record);

void gate_add(Gate *gate, const Record *record, const Judgement *judgement);
/* The same for a record that must have a verdict: one without is fatal. */
void gate_add_record(Gate *gate, const Record *record);
/* False too if nothing was judged. */
bool gate_passes(const Gate *gate);
/* For --exit-status, of a feed at its end whose records all went to gate_add_record. Call it before
 * writing: a file with no records is fatal. */
int gate_exit_status(const Gate *gate, const Feed *feed);
