/* Chooses the test for two arms, and says in words what limits its result. */
#pragma once

#include "arm.h"
#include "stats/estimate.h"

typedef struct {
	Estimate estimate;
	double rounds; /* that were paired; NAN if none were */
	double p_mwu;  /* on the pooled samples */
	bool autocorrelated;
	Buf note;
} Finding;

Finding find_change(const ArmValues *baseline, const ArmValues *candidate, bool paired);
/* Where to write one more remark. */
Buf *next_note(Finding *finding);
