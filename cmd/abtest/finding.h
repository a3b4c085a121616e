/* Chooses the test for two arms, and says in words what limits its result. */
#pragma once

#include "matchup.h"
#include "stats/estimate.h"

typedef struct {
	Estimate estimate;
	double rounds; /* that were paired; NAN if none were */
	double p_mwu;  /* on the pooled samples */
	bool autocorrelated;
	bool undecided; /* the interval of a study that ran until sure holds its limit */
	Buf note;
} ArmFinding;

ArmFinding find_change(const Matchup *m);
/* Where to write one more remark. */
Buf *next_note(ArmFinding *finding);
