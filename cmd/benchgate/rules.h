/* Which limit applies to which comparison. */
#pragma once

#include <math.h>

#include "comparison/comparison.h"
#include "records/shortlist.h"

/* Each is NAN for none. */
typedef struct {
	double least, most;
} Budget;

static inline bool has_budget(Budget budget)
{
	return !isnan(budget.least) || !isnan(budget.most);
}

/* A change must pass both limits, where there are two, to fail. */
typedef struct {
	Strings names;      /* shell patterns; none matches every name */
	const char *metric; /* NULL for every metric */
	double percent;     /* NAN for none */
	double absolute;    /* in the unit of `metric`; NAN for none */
	Budget budget;      /* likewise */
	bool either_way, ignores;
	bool built_in; /* nobody gave it, so a study's own limit outranks it */
	Place place;   /* no file if it is a flag */
} Rule;

/* One name of one rule, or a rule that has none. */
typedef struct {
	size_t rule;
	const char *name; /* NULL for every name */
	bool matched;
} Selector;

/* The limit, and each end of the budget, come from the first rule that fits and has one. The last
 * rule is a limit that fits everything. */
typedef struct {
	VEC(Rule) list;
	VEC(Selector) selectors;
	Shortlist shortlist; /* of the selectors */
	bool has_names;
	Strings budgeted; /* the metrics that have a budget */

	/* What the record at hand is called. */
	VEC(Buf) names;
	size_t name_count;
	Buf scratch;
} Rules;

typedef struct {
	Strings limits, most, least, files;
} RuleArguments;

/* The more specific come first. */
Rules rules_load(const RuleArguments *arguments);
/* The limit and the budget that apply, in the unit of the comparison. */
Rule rule_for(Rules *rules, const Record *record, const Comparison *comparison);
/* Dies of a rule for something that was not there, since that is likely a misspelling. */
void rules_require_used(const Rules *rules, const char *metrics_seen);
void rules_release(Rules *rules);
