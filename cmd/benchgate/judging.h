/* One comparison before the gate, and the verdict as it takes shape. */
#pragma once

#include "comparison/verdict.h"
#include "rules.h"

enum { REASON_DIGITS = 6 };

typedef struct {
	double alpha;
	bool own_alpha; /* it was given, and so outranks holm's "reject" */
	bool prove, allow_failed, allow_missing_tests, allow_missing_metrics, allow_inconclusive;
	bool allow_different_setup;
} Policy;

/* The buffers are reused from one to the next. */
typedef struct {
	const Policy *policy;
	const Record *record;
	Comparison comparison;
	Rule rule;
	Flaws flaws;
	Judgement judgement;
	Buf reason, excused;
	bool needs_control; /* some verdict so far would be another with the sides swapped */
	bool suite_has_failed;
} Judging;

static inline Buf *next_reason(Judging *judging)
{
	buf_separate(&judging->reason, "; ");
	return &judging->reason;
}

static inline void conclude(Judging *judging, Verdict verdict, bool excused)
{
	judging->judgement.verdict = verdict;
	judging->judgement.excused = excused;
}
