/* Which limit applies to which comparison. */
#pragma once

#include "records/field.h"

typedef enum { LIMIT_REGRESSION, LIMIT_DRIFT, LIMIT_ABSOLUTE, LIMIT_IGNORE } LimitKind;

typedef struct {
	Strings names;      /* shell patterns; none matches every name */
	const char *metric; /* NULL for every metric */
	LimitKind kind;
	double limit;
	Place place; /* no file if it is a flag */
	bool matched;
} Rule;

/* The first that fits applies, and the last fits everything. */
typedef VEC(Rule) Rules;

/* From --max-regression and --rules (`path` may be NULL), the more specific first. */
Rules rules_load(Strings flags, const char *path);
const Rule *rule_for(Rules *rules, const Record *record, Str metric);
/* A limit for something that is not there is likely a misspelling: fatal for a flag, a warning for
 * a file. */
void rules_check_used(const Rules *rules, const char *metrics_seen);
void rules_release(Rules *rules);
