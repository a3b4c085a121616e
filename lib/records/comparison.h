/* The record that joincorr, abtest and geomean write and the judges read. */
#pragma once

#include "base/buf.h"
#include "records/metric.h"
#include "records/status.h"

#define COMPARISON_FIELDS                                                                     \
	"metric|better|baseline|candidate|ratio|change_pct|match|note|baseline_status|candidate_" \
	"status|candidate_reason"

typedef enum { MATCH_BOTH, MATCH_BASELINE_ONLY, MATCH_CANDIDATE_ONLY } Match;

typedef struct {
	Str metric_json;
	Better better;
	double baseline, candidate;        /* NAN for no value */
	Str baseline_json, candidate_json; /* the digits as read; empty to format the number */
	Match match;
} Comparison;

/* NAN where there is none. */
double ratio_of(double baseline, double candidate);
double change_pct_of(double baseline, double candidate);
/* Puts the fields from "metric" to "match". Returns a note on a ratio that is null although both
 * sides have a value, else NULL. */
const char *put_comparison(Buf *out, const Comparison *comparison);
