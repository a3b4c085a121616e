/* The record that joincorr, abtest, leveltest, steptest and geomean write, and the judges read. */
#pragma once

#include "base/buf.h"
#include "records/metric.h"
#include "records/status.h"
#include "stats/summary.h"

typedef enum { BASELINE, CANDIDATE, SIDES } Side;
typedef enum { MATCH_BOTH, MATCH_BASELINE_ONLY, MATCH_CANDIDATE_ONLY } Match;

/* What the two values do not show. Each is a count, with a field of its own: see comparison.c. */
typedef enum {
	FLAW_FAILED_CANDIDATE,
	FLAW_FAILED_BASELINE,
	FLAW_INVALID_CANDIDATE, /* values that no working measurement gives */
	FLAW_INVALID_BASELINE,
	FLAW_MISSING_TESTS,
	FLAW_MISSING_VALUES,
	FLAW_MOSTLY_UNMEASURED, /* most samples of a side have no value */
	FLAW_EXCLUDED_RISES,    /* changes that an aggregate could not hold, such as from 0 */
	FLAW_EXCLUDED_FALLS,
	FLAW_WITHOUT_INTERVAL, /* noisy, and too few samples to say how noisy */
	FLAW_UNDECIDED,        /* a study that was to run until sure ended first */
	FLAW_DIFFERENT_SETUP,  /* the sides were not measured alike */
	FLAW_ASSUMED_CONTROL,  /* only the order of names says which side is the baseline */
	FLAW_COUNT
} Flaw;

typedef struct {
	size_t count[FLAW_COUNT];
} Flaws;

typedef struct {
	Str metric_json;
	Better better;
	double baseline, candidate;        /* NAN for no value */
	Str baseline_json, candidate_json; /* the digits as read; empty to format the number */
	Match match;

	/* The rest is filled by the reader, and is not written by put_comparison. */
	Str metric; /* "value" if the record names none */
	Str status[SIDES];
	const Field *reason, *setup_differs, *cautions;
	Interval change_pct; /* NAN if there is no interval */
	double until_pct;    /* the limit that its study ran until it was sure of; else NAN */
	bool has_p;
	bool is_aggregate;
	bool is_relative; /* its values are ratios, in no unit */
	Flaws stated;
	/* Against a history: see perfpipe-records(5). */
	bool within_noise, is_suite, with_suite;
	double settled, creep_pct; /* NAN for none */
} Comparison;

/* NAN where there is none. */
double ratio_of(double baseline, double candidate);
double change_pct_of(double baseline, double candidate);
Match match_of(bool has_baseline, bool has_candidate);
/* What a "match" field says. */
Match match_in(const Field *field);
/* Whether a value is possible at all; a whole time or cycle count cannot fall to 0. Give a
 * baseline's own values a `least_baseline` of NAN. */
bool is_measurement(MetricRange range, double value, double least_baseline);

/* Puts the fields from "metric" to "match". Returns a note on a ratio that is null although both
 * sides have a value, else NULL. */
const char *put_comparison(Buf *out, const Comparison *comparison);
/* Puts those that are not 0. */
void put_flaws(Buf *out, const Flaws *flaws);
/* Whether an input's field of this name would be taken for one of a comparison's own. */
bool is_comparison_field(Str name);

/* Where the fields stand in the last shape read. All zero is ready for use. */
typedef struct {
	uint64_t shape;
	const Field *metric, *better, *values[SIDES], *match, *status[SIDES], *reason;
	const Field *setup_differs, *cautions;
	const Field *p, *p_adj, *ci_low, *ci_high, *until, *missing, *flaws[FLAW_COUNT];
	const Field *within_noise, *suite_size, *with_suite, *settled, *creep;
	bool has_counts, is_relative;
	bool is_bare; /* it has no status, count, interval or study's limit */
	Buf metric_text;
} ComparisonReader;

/* A field that is not there at all leaves the ratio to speak for itself. */
static inline bool is_unsigned_or_absent(const Field *field)
{
	return !field || (field->type == VALUE_NUMBER && *field->json.p != '-');
}

/* These two speak of the current record, if it has the shape last read. */
static inline bool has_unsigned_values(const ComparisonReader *reader)
{
	return is_unsigned_or_absent(reader->values[BASELINE]) &&
	       is_unsigned_or_absent(reader->values[CANDIDATE]);
}

static inline bool reader_has_p(const ComparisonReader *reader)
{
	return !field_is_null(reader->p) || !field_is_null(reader->p_adj);
}

/* Whether the record has a "baseline" or a "candidate". */
bool is_comparison(const Record *record);
/* The result lasts as long as the record. One with nothing but nulls is fatal. */
void comparison_read(ComparisonReader *reader, const Record *record, Comparison *comparison);
/* Faster, for a caller that has the ratio and needs no more: where that is positive, the values
 * are 1 and the ratio. */
void comparison_skim(ComparisonReader *reader, const Record *record, double ratio,
                     Comparison *comparison);
void comparison_reader_release(ComparisonReader *reader);

/* The flaws that it states, and those that follow from its statuses and values. */
Flaws comparison_flaws(const Comparison *comparison);

/* Of the samples or repeats that did not fail, how many have a value and how many have none. */
typedef struct {
	size_t measured, unmeasured;
} Coverage;

/* Counts values that the candidate lost, and a side that is mostly gaps. */
void add_coverage_flaws(Flaws *flaws, Coverage baseline, Coverage candidate);
