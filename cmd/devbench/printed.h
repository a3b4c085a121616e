/* Makes a sample's fields of a record that a self-timed workload printed. */
#pragma once

#include "records/key.h"
#include "study.h"

/* The fields that say which benchmark the record is of, with the trial's case. Returns whether the
 * record named any. */
bool put_printed_identity(Buf *out, const Record *record, const Trial *trial);
/* Its other fields. */
void put_printed_values(Buf *out, const Record *record);
/* The field that stands for the record: `metric`, else its first known metric, else its first
 * number that is not bookkeeping. NULL if it has no value. */
const Field *leading_field(const Record *record, const char *metric);
