/* The verdict on one comparison. */
#pragma once

#include "records/verdict.h"
#include "rules.h"

typedef struct {
	double alpha;
	bool own_alpha; /* it was given, and so outranks holm's "reject" */
	bool prove, allow_failed, allow_missing_tests, allow_missing_metrics, allow_inconclusive;
} Policy;

/* A comparison before the gate. The buffers are reused from one to the next. */
typedef struct {
	const Policy *policy;
	const Record *record;
	Comparison comparison;
	Rule rule;
	Flaws flaws;
	Judgement judgement;
	Buf reason, excused;
} Hearing;

/* Fills `judgement` from the policy, record, comparison and rule. */
void judge(Hearing *hearing);

/* The two parts of it. judge_change holds two values against the limit. */
void judge_change(Hearing *hearing);
Better hearing_direction(const Hearing *hearing);
/* Whether it is what devbench --until watched, and no aggregate of such. */
bool ran_until_sure(const Hearing *hearing);
/* Whether the interval reaches past the limit, or there is none. */
bool may_be_past_limit(const Hearing *hearing);

static inline Buf *next_reason(Hearing *hearing)
{
	buf_separate(&hearing->reason, "; ");
	return &hearing->reason;
}

static inline void conclude(Hearing *hearing, Verdict verdict, bool excused)
{
	hearing->judgement.verdict = verdict;
	hearing->judgement.excused = excused;
}
