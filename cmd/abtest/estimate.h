/* The change between two arms, its interval and its p. */
#pragma once

#include "samples.h"
#include "stats/summary.h"

/* One arm's samples of one metric, in the unit of the comparison. */
typedef struct {
	size_t n;
	double *values, *sorted;
	Doubles unit_values; /* a value for each round or process, if it has them */
	Sizes units;         /* which, in rising order */
	Doubles drifts; /* percent, from the block before to the block after, in each round with both */
} Arm;

/* `series` may be NULL. */
Arm arm_of(const Series *series, const char *metric, BlockValue block_value);
void arm_release(Arm *arm);

/* The rounds that both arms have. */
typedef struct {
	Doubles baseline, candidate;
	Sizes units;
} Rounds;

Rounds common_rounds(const Arm *baseline, const Arm *candidate);
void rounds_release(Rounds *rounds);

/* Numbers that do not apply are NAN. */
typedef struct {
	double baseline, candidate, p;
	Interval change_pct;
	const char *method;
	double rounds, rounds_needed;
	double p_mwu; /* on the pooled samples */
	bool autocorrelated;
	Buf note;
} Estimate;

Estimate estimate_change(const Arm *baseline, const Arm *candidate, bool paired);
/* Where to write one more remark. */
Buf *next_note(Estimate *estimate);
