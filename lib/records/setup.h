/* How a number was obtained: on which processor, from which counter, METRIC_source, score_metric.
 * Two sides that differ in this may not measure the same thing. */
#pragma once

#include "ndjson/field.h"

/* All zero is ready for use. */
typedef struct {
	uint64_t shape;
	VEC(const Field *) fields;
	Buf text;
} SetupReader;

/* The record's setup, packed; empty if it states none. Valid until the next call. */
Str setup_of(SetupReader *reader, const Record *record);
void setup_reader_release(SetupReader *reader);
/* Appends what differs and bears on `metric`, as "cpu differs: A against B". False if nothing
 * does. */
bool setup_describe_difference(Buf *out, Str baseline, Str candidate, Str metric);
