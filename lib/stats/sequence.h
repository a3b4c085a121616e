/*
 * A confidence sequence for the change between two arms that are measured in rounds: an interval
 * that holds at every round at once, so that a study may look after each and stop when it suits.
 *
 * It is the scale-invariant t mixture (Lai 1976; Wang and Ramdas 2023) on the logarithm of each
 * round's ratio, or on its difference if a value is not positive.
 *
 * A study is red if any comparison is past the limit, so the end of the interval that shows this
 * has its share of the 5% that the whole family may err. A study is green only if all are within
 * the limit, which many comparisons make no easier, so the other end needs no such correction.
 */
#pragma once

#include <stdbool.h>

#include "stats/summary.h"

typedef struct {
	double mean, squares; /* the sum of squared distances from the mean */
} RunningMean;

/* All zero is empty. */
typedef struct {
	size_t rounds;
	bool has_zero, has_negative;
	bool counts_work; /* may be set: its values do not agree by chance, as a coarse clock's do */
	RunningMean log_ratios, differences, baselines;
} Sequence;

/* What the study is to find out. */
typedef struct {
	double limit_pct;
	bool rise_harms, fall_harms;
	size_t family;      /* how many comparisons the study makes */
	bool counts_stalls; /* as in estimate_paired */
} SequenceGoal;

typedef enum { SEQUENCE_UNDECIDED, SEQUENCE_WITHIN_LIMIT, SEQUENCE_PAST_LIMIT } SequenceSide;

bool is_count_of_work(const char *metric);
void sequence_add(Sequence *sequence, double baseline, double candidate);
/* Whether every value was positive. */
bool sequence_uses_ratios(const Sequence *sequence);
/* Whether its change is that of the totals, since the ratios would hide stalls. */
bool sequence_has_stalls(const Sequence *sequence, SequenceGoal goal);
/* Of the change, in percent. NAN while there are too few rounds. */
Interval sequence_interval(const Sequence *sequence, SequenceGoal goal);
SequenceSide sequence_side(const Sequence *sequence, SequenceGoal goal);
/* Whether the estimate itself is past the limit. */
bool sequence_seems_past(const Sequence *sequence, SequenceGoal goal);
/* Two-sided, against no change, and valid whenever the study stopped. */
double sequence_p(const Sequence *sequence);
/* The rounds in all that would decide, if the change and the spread stayed as they are. NAN if the
 * change is too near the limit for any study. */
double sequence_rounds_needed(const Sequence *sequence, SequenceGoal goal);
