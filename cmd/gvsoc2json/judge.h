/* What a run comes to: its status, and the notes that say why. */
#pragma once

#include "run.h"

/* What has been seen of a run besides its figures. */
typedef struct {
	unsigned passed_by; /* a bit for each toolchain */
	bool failed;
	double max_diff;
} Evidence;

/* NAN if it is no number. */
double value_of(const Number *number);
/* Sets the status, empties the counts that measure nothing, and completes the notes. */
void judge_run(Run *run, const Evidence *seen);
