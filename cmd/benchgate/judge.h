/* The verdict on one comparison. */
#pragma once

#include "rules.h"

typedef enum { PASS, IMPROVED, REGRESSION, MISSING, NEW, INCONCLUSIVE, VERDICT_COUNT } Verdict;

typedef struct {
	double alpha;
	bool own_alpha; /* it was given, and so outranks holm's "reject" */
	bool prove, allow_failed, allow_missing_tests, allow_missing_metrics, allow_inconclusive;
} Policy;

typedef struct {
	Verdict verdict;
	bool excused;  /* the verdict does not fail the gate */
	bool compared; /* two values were held against a limit */
	Buf reason;
} Judgement;

/* Reuses the memory of `judgement->reason`. */
void judge(Judgement *judgement, const Record *record, Str metric, const Rule *rule,
           const Policy *policy);
