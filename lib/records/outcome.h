/*
 * How a record says that its run went: by its "status" or, if it has none, by a field such as
 * "success" or "exit_code" that shows a failure.
 */
#pragma once

#include "records/status.h"

typedef struct {
	Str status; /* as JSON; empty if the record says nothing */
	Str reason; /* likewise */
} RunOutcome;

enum { FAILURE_SIGNS = 12 };

/* Where the fields stand in the last shape read. All zero is ready for use. */
typedef struct {
	uint64_t shape;
	const Field *status, *reason, *signs[FAILURE_SIGNS];
	bool may_say; /* it has any of them */
} OutcomeReader;

RunOutcome outcome_read(OutcomeReader *reader, const Record *record);

/* The result lasts as long as the record. */
static inline RunOutcome outcome_of(OutcomeReader *reader, const Record *record)
{
	if (reader->shape == record->shape && !reader->may_say)
		return (RunOutcome){STR(""), STR("")};
	return outcome_read(reader, record);
}

Str record_status_word(const Record *record);
Status record_status(const Record *record);
/* Why a record that `who` printed is no success. Lasts as long as the program. */
const char *record_complaint(const Record *record, const char *who);
