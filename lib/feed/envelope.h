/* One object that keeps its records in "tests", beside a summary or the time of its making. */
#pragma once

#include "ndjson/backlog.h"

/* Whether records of this shape may be one. */
bool may_be_envelope(const Record *record);
/* If the record is one, adds its tests to `records` and returns true. */
bool envelope_open(const Record *record, Backlog *records);
