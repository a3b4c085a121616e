/* Comparisons, as every chart of them needs them: in a workbook, a picture or a page. */
#pragma once

#include "chart/abridge.h"
#include "chart/axis.h"
#include "comparison/verdict.h"
#include "records/metric.h"
#include "stats/sort.h"

#define NO_REASON UINT32_MAX

/* Numbers that a record lacks are NAN. A workbook may hold a million, so it is kept small. */
typedef struct {
	double baseline, candidate, ratio, change_pct;
	float low_pct, high_pct, limit_pct;
	uint32_t metric, arm; /* numbers in the maps of those names */
	uint32_t reason;      /* why it fails or has no ratio, in `reasons`; else NO_REASON */
	Better better;
	Verdict verdict;
	bool judged, excused;
	bool is_relative; /* an average of ratios: its two values are in no unit */
} Pair;

/* All zero is empty. */
typedef struct {
	VEC(Pair) rows;
	RowNames names;
	Map metrics, arms, baseline_arms, reasons;
	Sizes reason_counts; /* of the rows that have no ratio */
	size_t with_ratio, judged, with_interval;
	Extent values; /* both sides of the rows with a ratio; set with the first row */
	Buf scratch[3];
} Pairs;

/* Adds all but the row's name and verdict. */
void pairs_add_values(Pairs *pairs, const Record *record);
/* A verdict that is not the gate's is fatal. */
void pairs_add(Pairs *pairs, const Record *record);
/* Only a ratio above 0 has a place on an S-curve. */
static inline bool pair_has_ratio(const Pair *pair)
{
	return pair->ratio > 0;
}
/* Whether they read best as changes, row by row, rather than as one side against the other. */
static inline bool pairs_are_changes(const Pairs *pairs)
{
	return pairs->judged || pairs->with_interval;
}
/* The rows that have a ratio, `with_ratio` of them, by rising ratio. The caller frees them. */
Ranked *pairs_by_ratio(const Pairs *pairs);
/* Names that tell those rows apart. */
ShortNames pairs_short_names(const Pairs *pairs);
/* The numbers of the reasons, the most frequent first. The caller frees them. */
Ranked *pairs_reasons_by_count(const Pairs *pairs);
/* "5 of 73 rows shown", or "73 rows". Lasts as long as the program. */
const char *pairs_coverage(const Pairs *pairs);
void pairs_release(Pairs *pairs);
