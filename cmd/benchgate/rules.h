/* Which limit applies to which comparison. */
#pragma once

#include "records/comparison.h"
#include "records/shortlist.h"

/* A change must pass both limits, where there are two, to fail. */
typedef struct {
	Strings names;      /* shell patterns; none matches every name */
	const char *metric; /* NULL for every metric */
	double percent;     /* NAN for none */
	double absolute;    /* in the unit of `metric`; NAN for none */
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

/* The first rule that fits applies, and the last fits everything. */
typedef struct {
	VEC(Rule) list;
	VEC(Selector) selectors;
	Shortlist shortlist; /* of the selectors */
	bool has_names;

	/* What the record at hand is called. */
	VEC(Buf) names;
	size_t name_count;
	Buf scratch;
} Rules;

/* From --max-regression and --rules, the more specific first. */
Rules rules_load(Strings flags, Strings paths);
/* The rule, with its absolute limit in the unit of the comparison. */
Rule rule_for(Rules *rules, const Record *record, const Comparison *comparison);
/* A limit for something that is not there is likely a misspelling: fatal for a flag, and for a file
 * a warning. Returns the number of warnings. */
size_t rules_check_used(const Rules *rules, const char *metrics_seen);
void rules_release(Rules *rules);
