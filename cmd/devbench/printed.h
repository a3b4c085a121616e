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

/* Returns whether the line is a number, which is a value of `metric`, or an object. It is then in
 * `record`, which points into `json`. */
bool scan_printed_line(Record *record, Buf *json, Str line, const char *metric);
/* The status of the sample that a record stands for; NULL for a message, such as
 * {"status":"loading"}. `named` says that the record has an identity. */
const char *printed_status(const Record *record, const char *metric, bool named);
/* Why a record that is not "ok" has no value. */
const char *printed_reason(const Record *record);
/* The user's own texts and whole numbers, which may be what tells two benchmarks apart. */
void put_possible_parameters(Buf *out, const Record *record, const Field *leading);
