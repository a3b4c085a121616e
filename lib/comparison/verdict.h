/* What the gate says of a comparison, and of a whole stream. */
#pragma once

#include "ndjson/field.h"

enum { DEFAULT_LIMIT_PCT = 5 };

/* In the order in which they deserve attention. */
typedef enum {
	VERDICT_REGRESSION,
	VERDICT_MISSING,
	VERDICT_INCONCLUSIVE,
	VERDICT_IMPROVED,
	VERDICT_NEW,
	VERDICT_PASS,
	VERDICT_COUNT
} Verdict;

typedef struct {
	const char *word;    /* in a record, and after a count of one */
	const char *plural;  /* after a larger count */
	const char *heading; /* in a report */
	bool fails;          /* the gate, unless it is excused */
} VerdictMeaning;

extern const VerdictMeaning verdict_meanings[VERDICT_COUNT];

/* The fields that the gate adds. Its text is valid as long as what it was read from. */
typedef struct {
	Verdict verdict;
	bool excused;          /* the verdict does not fail the gate */
	bool compared;         /* two values were held against a limit */
	bool unchanged;        /* the whole interval, or with none the change, is within the limit */
	bool allows_empty;     /* the gate passes even if nothing in the stream was compared */
	bool ends_empty_run;   /* it is the last of a run that failed for comparing nothing */
	double limit_pct;      /* NAN if the rule has none */
	double limit_absolute; /* in the metric's unit; NAN if the rule has none */
	double max_value, min_value; /* the budget, likewise */
	double hidden_pct; /* the end of the interval that is worse; NAN if there is no interval */
	Str reason;
	Str excused_failure; /* a failure that was excused before the values were judged */
} Judgement;

static inline bool judgement_fails(const Judgement *judgement)
{
	return verdict_meanings[judgement->verdict].fails && !judgement->excused;
}

/* A study's limit holds for the metrics that it does not watch too, unless it is a strict one. */
static inline double unwatched_limit_pct(double study_limit_pct)
{
	return study_limit_pct > DEFAULT_LIMIT_PCT ? study_limit_pct : DEFAULT_LIMIT_PCT;
}

/* The names of the fields that these two write. */
extern const Words judgement_fields;
void put_judgement(Buf *out, const Judgement *judgement);
void put_end_of_empty_run(Buf *out);
/* False if the record has no verdict. One that is not the gate's is fatal. The texts may be in
 * `scratch`, which is two buffers. */
bool judgement_read(Judgement *judgement, const Record *record, Buf *scratch);

/* All zero is empty. */
typedef struct {
	size_t verdicts[VERDICT_COUNT]; /* of those that are not excused */
	size_t excused, compared;
	bool allows_empty;
	bool has_empty_run; /* several runs of the gate may have been joined */
} Tally;

void tally_add(Tally *tally, const Judgement *judgement);
/* The gate's answer. */
bool tally_passes(const Tally *tally);
