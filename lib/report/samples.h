/* Samples, gathered by what was run, by arm and by metric, and ranked. */
#pragma once

#include "listing/table.h"
#include "report/names.h"
#include "series/gather.h"

/* What one arm of one benchmark gave of one metric. */
typedef struct {
	size_t subject; /* its number in `all.subjects` */
	size_t metric;
	size_t ranking;    /* the rows of a metric that have the same number are ranked together */
	Doubles values;    /* rising; empty if no run gave one */
	size_t impossible; /* values that are left out, such as a negative time */
	double mean;
	double cost;  /* lower ranks first; INFINITY unless it is a measurement and no run failed */
	double ratio; /* of its mean to the best; NAN if it is not ranked */
	bool is_best;
} Distribution;

/* All zero is empty. */
typedef struct {
	Gathering all;          /* owns the values */
	VEC(Distribution) rows; /* by metric, then by ranking, best first */
	RowNames names;         /* a row for each of `rows` */
	Strings labels;         /* the user's fields that tell tests apart, and then NULL */
	bool has_arms;          /* which are ranked within what was run; else the names are */
} Samples;

/* Takes the metrics named, or else every known one. */
void samples_read(Samples *samples, Table *table, Strings metrics);
void samples_release(Samples *samples);

static inline Str sample_metric(const Samples *samples, const Distribution *row)
{
	return str(samples->all.metrics.names.at[row->metric]);
}

/* "1 of 3 failed, 1 of 3 skipped": the runs that gave no value, or one in doubt. */
void add_sample_losses(Buf *out, const Samples *samples, const Distribution *row);
