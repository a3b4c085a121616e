/*
 * The metrics of a stream, numbered in the order in which they appear, and the numeric fields that
 * are none. time_ms and time_us are one metric, unless a record has both: then they are two.
 */
#pragma once

#include "base/map.h"
#include "records/directions.h"

typedef struct {
	const Field *field;
	size_t number;
	bool converted; /* its unit is not that of the metric's name */
} MetricField;

/* All zero takes every known metric. */
typedef struct {
	Strings wanted;           /* if set before the first record, only these, numbered so */
	Strings names;            /* by number, as the first record to have each spells it */
	VEC(MetricField) present; /* in the last record */
	Str directions;           /* of the last record */
	Map left_out;             /* numeric fields that are not metrics, spread or bookkeeping */

	uint64_t shape;
	Buf last_directions;
	Map spellings, quantities;
	Sizes quantity_numbers, taken_at;
	VEC(const Field *) others;
	size_t updates;
	bool has_directions;
	bool is_settled; /* another record of this shape can change nothing */
} MetricSet;

bool metric_set_search(MetricSet *set, const Record *record);

/* Finds the record's metrics. Returns whether `present` has changed since the last record. */
static inline bool metric_set_update(MetricSet *set, const Record *record)
{
	if (set->is_settled && set->shape == record->shape)
		return false;
	return metric_set_search(set, record);
}

/* The value in the unit of the metric's name; NAN for none. Text that is no number is fatal. */
double metric_set_value(const MetricSet *set, const Record *record, const MetricField *metric);
void metric_set_release(MetricSet *set);

/* Says in one line which fields were left out, if any; with `strict` that is fatal. */
void report_left_out(const char *what, const Map *names, const char *advice, bool strict);
