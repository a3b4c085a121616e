/*
 * The metrics of a stream, numbered in the order in which they appear. time_ms and time_us are one
 * metric, unless a record has both: then they are two.
 */
#pragma once

#include "base/map.h"
#include "records/cautions.h"
#include "records/directions.h"

typedef struct {
	const Field *field;
	size_t number;
	bool converted; /* its unit is not that of the metric's name */
} MetricField;

/* All zero takes every known metric. Set the first five before the first record. */
typedef struct {
	Strings wanted;        /* only these, numbered so */
	Strings aside;         /* fields that have another use, such as a key's */
	bool takes_unknown;    /* also the numbers that nothing explains */
	bool takes_verbatim;   /* also the numbers that are otherwise compared only when named */
	bool counts_each_once; /* but not a metric that is a part of another, as user time is */

	Strings names;            /* by number, as the first record to have each spells it */
	VEC(bool) is_known;       /* by number: it was named, or some record gave it a direction */
	VEC(MetricField) present; /* in the last record */
	Str directions;           /* of the last record */
	Map left_out;             /* fields that hold numbers, and are neither taken nor explained */

	uint64_t shape;
	Buf last_directions, last_verbatim;
	Lookup verbatim;
	Map spellings, quantities;
	Sizes quantity_numbers, taken_at;
	VEC(const Field *) others; /* null or text so far */
	size_t updates;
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

/* The value in the unit of the metric's name; NAN for none. Under a known metric, text that is no
 * number is fatal. */
double metric_set_value(const MetricSet *set, const Record *record, const MetricField *metric);
bool metric_set_has_known(const MetricSet *set);
/* Says which fields were left out: on stderr if metrics were named, and else as a caution. With
 * `strict`, those and any unknown number are fatal. */
void metric_set_report(const MetricSet *set, bool strict, Cautions *cautions);
/* Warns of a --better that is for none of the metrics. With `strict` that is fatal. */
void metric_set_check_declared(const MetricSet *set, bool strict);
void metric_set_release(MetricSet *set);
