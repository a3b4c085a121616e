/*
 * Many comparisons as one. The caller averages or sums the values; this keeps what that would lose:
 * failures on either side, missing values, changes that cannot be averaged, and uncertainty.
 */
#pragma once

#include "comparison/comparison.h"
#include "records/cautions.h"

/* All zero is empty. */
typedef struct {
	Str metric_json; /* "null" once they differ */
	Better stated, better;
	Str stated_json; /* "better" as the first record of combine_ratio() wrote it */
	bool mixes_metrics, mixes_directions;
	Flaws flaws;
	const char *reason;        /* of the first failure */
	const char *setup_differs; /* of the first that has one */
	Cautions cautions;
	bool has_until;
	double until_pct; /* the strictest */

	/* How far the intervals reach either side of their estimates, in points, as weighted sums. */
	double weight, reach_below, reach_above;
	bool has_intervals;
} Combination;

/* Adds a comparison that has this share in the result. Returns whether its values belong there:
 * with `needs_ratio`, only those that give a positive ratio of positive values do. */
bool combine(Combination *combination, const Comparison *comparison, double weight,
             bool needs_ratio);
/* The same for a mean of ratios, from a record whose ratio the caller has read. */
bool combine_ratio(Combination *combination, ComparisonReader *reader, const Record *record,
                   double ratio);
/* Puts the comparison of these two aggregates. `spread` is any interval of the change that the
 * caller has from the scatter of the parts; the interval written holds both it and theirs. */
void put_combination(Buf *out, const Combination *combination, double baseline, double candidate,
                     Interval spread);
void combination_release(Combination *combination);
/* Whether put_combination may write a field of this name, so that a group's key must not. */
bool is_combination_field(Str name);
