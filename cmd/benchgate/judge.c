/* Failures first, then absent values, then the change, then whatever else is wrong. */
#include "judge.h"

#include <math.h>

#include "base/number.h"

static void add_candidate_reason(Hearing *h)
{
	Buf scratch = {0};
	Str text = field_text(h->comparison.reason, &scratch);
	if (text.n)
		buf_printf(&h->reason, ": %.*s", STR_ARG(text));
	buf_release(&scratch);
}

static void describe_lost_status(Hearing *h)
{
	Str before = h->comparison.status[BASELINE], after = h->comparison.status[CANDIDATE];
	buf_puts(next_reason(h), "status ");
	unescape_json(&h->reason, str_trim(after));
	if (status_parse(after) == STATUS_FOREIGN)
		buf_puts(&h->reason, " (not known to be good)");
	if (before.n && status_parse(before) != STATUS_FAILED) {
		buf_puts(&h->reason, ", was ");
		unescape_json(&h->reason, before);
	}
}

/* Returns whether the candidate failed. */
static bool describe_failure(Hearing *h)
{
	const Comparison *c = &h->comparison;
	const size_t *stated = c->stated.count;
	bool absent = status_parse(c->status[CANDIDATE]) == STATUS_ABSENT;
	if (stated[FLAW_FAILED_CANDIDATE]) {
		buf_printf(next_reason(h), "%zu failed in the candidate", stated[FLAW_FAILED_CANDIDATE]);
	} else if (h->flaws.count[FLAW_FAILED_CANDIDATE] ||
	           (absent && !h->policy->allow_missing_tests &&
	            status_parse(c->status[BASELINE]) == STATUS_GOOD)) {
		describe_lost_status(h);
	} else if (stated[FLAW_INVALID_CANDIDATE]) {
		buf_printf(next_reason(h), "%zu in the candidate cannot be a measurement of %.*s",
		           stated[FLAW_INVALID_CANDIDATE], STR_ARG(c->metric));
	} else if (h->flaws.count[FLAW_INVALID_CANDIDATE]) {
		buf_printf(next_reason(h), "%.*s of ", STR_ARG(c->metric));
		number_format(&h->reason, c->candidate);
		buf_puts(&h->reason, " is no measurement");
	} else {
		return false;
	}
	add_candidate_reason(h);
	return true;
}

/* Marks what the reason says from `start` on as excused. */
static void excuse_from(Hearing *h, size_t start)
{
	Str text = str_skip(buf_str(&h->reason), start);
	str_take(&text, "; ");
	buf_separate(&h->excused, "; ");
	buf_add(&h->excused, text);
	buf_puts(&h->reason, " (excused)");
}

/* For a single comparison that lacks a value. What it reports is taken out of the flaws. */
static void judge_absence(Hearing *h, bool failed)
{
	const Comparison *c = &h->comparison;
	size_t *flaws = h->flaws.count;
	if (!isnan(c->candidate)) {
		buf_printf(next_reason(h), "%.*s has no baseline", STR_ARG(c->metric));
		conclude(h, VERDICT_NEW, false);
	} else if (flaws[FLAW_MISSING_TESTS]) {
		buf_puts(next_reason(h), "not in the candidate");
		if (!failed && c->status[CANDIDATE].n)
			buf_printf(&h->reason, " (%.*s)", STR_ARG(c->status[CANDIDATE]));
		conclude(h, VERDICT_MISSING, h->policy->allow_missing_tests);
		flaws[FLAW_MISSING_TESTS] = 0;
	} else if (!isnan(c->baseline) || flaws[FLAW_INVALID_CANDIDATE] || flaws[FLAW_MISSING_VALUES]) {
		buf_printf(next_reason(h), "no %.*s in the candidate", STR_ARG(c->metric));
		if (!failed)
			add_candidate_reason(h);
		conclude(h, VERDICT_MISSING, failed || h->policy->allow_missing_metrics);
		flaws[FLAW_MISSING_VALUES] = 0;
	} else {
		buf_printf(next_reason(h), "no %.*s on either side", STR_ARG(c->metric));
		conclude(h, VERDICT_PASS, false);
	}
}

/* Adds a flaw, if there is any of it, to the reason. Unless it is excused it fails the gate, with
 * this verdict or a graver one that stands already. */
static void weigh(Hearing *h, Flaw flaw, const char *what, Verdict verdict, bool excused)
{
	if (!h->flaws.count[flaw])
		return;
	Judgement *judgement = &h->judgement;
	size_t start = h->reason.n;
	buf_printf(next_reason(h), "%zu %s", h->flaws.count[flaw], what);
	judgement->unchanged = false;
	if (excused)
		excuse_from(h, start);
	/* The change in an aggregate that lacks parts is beside the point. */
	bool prevails =
	    verdict < judgement->verdict || (verdict == VERDICT_MISSING && h->comparison.is_aggregate);
	if (excused ? !judgement->compared && !judgement_fails(judgement)
	            : prevails || !judgement_fails(judgement))
		conclude(h, verdict, excused);
}

static void weigh_gaps(Hearing *h)
{
	const Policy *policy = h->policy;
	bool aggregate = h->comparison.is_aggregate;
	weigh(h, FLAW_MISSING_TESTS, "missing from the aggregate", VERDICT_MISSING,
	      policy->allow_missing_tests);
	weigh(h, FLAW_MISSING_VALUES,
	      aggregate ? "missing from the aggregate for lack of a value"
	                : "in the candidate with no value",
	      VERDICT_MISSING, policy->allow_missing_metrics);
	weigh(h, FLAW_MOSTLY_UNMEASURED, "with no value in most samples", VERDICT_MISSING,
	      policy->allow_missing_metrics);
}

/* From 0 to more has no ratio to average, and is past any percentage. */
static void weigh_excluded_changes(Hearing *h)
{
	if (!h->flaws.count[FLAW_EXCLUDED_RISES] && !h->flaws.count[FLAW_EXCLUDED_FALLS])
		return;
	Better better = hearing_direction(h);
	h->judgement.compared = true;
	h->judgement.unchanged = false;
	if (better != BETTER_HIGHER)
		weigh(h, FLAW_EXCLUDED_RISES, "rose with no ratio to average", VERDICT_REGRESSION, false);
	if (better != BETTER_LOWER)
		weigh(h, FLAW_EXCLUDED_FALLS, "fell with no ratio to average", VERDICT_REGRESSION, false);
}

/* A study that ran until sure has been judged by its interval already. */
static void weigh_undecided(Hearing *h)
{
	if (!h->flaws.count[FLAW_UNDECIDED] || ran_until_sure(h))
		return;
	if (h->comparison.is_aggregate) {
		weigh(h, FLAW_UNDECIDED, "undecided when the study ended", VERDICT_INCONCLUSIVE,
		      h->policy->allow_inconclusive);
		return;
	}
	if (h->judgement.compared && !may_be_past_limit(h))
		return;
	size_t start = h->reason.n;
	buf_puts(next_reason(h), "undecided");
	add_candidate_reason(h);
	h->judgement.unchanged = false;
	if (h->policy->allow_inconclusive)
		excuse_from(h, start);
	else if (!judgement_fails(&h->judgement))
		conclude(h, VERDICT_INCONCLUSIVE, false);
}

/* What survives in a failing baseline proves nothing. */
static void weigh_baseline(Hearing *h, Flaw flaw, const char *what)
{
	if (!h->flaws.count[flaw] || judgement_fails(&h->judgement))
		return;
	size_t start = h->reason.n;
	buf_printf(next_reason(h), "%zu %s", h->flaws.count[flaw], what);
	h->judgement.unchanged = false;
	if (h->policy->allow_failed)
		excuse_from(h, start);
	else
		conclude(h, VERDICT_INCONCLUSIVE, h->policy->allow_inconclusive);
}

/* An impossible value is no value. */
static void drop_invalid_values(Comparison *c)
{
	MetricRange range = metric_range(c->metric);
	if (!is_measurement(range, c->candidate, c->baseline))
		c->candidate = NAN;
	if (!is_measurement(range, c->baseline, NAN))
		c->baseline = NAN;
}

static void hear(Hearing *h)
{
	Comparison *c = &h->comparison;
	h->flaws = comparison_flaws(c);
	bool failed = describe_failure(h);
	if (h->flaws.count[FLAW_INVALID_CANDIDATE] || h->flaws.count[FLAW_INVALID_BASELINE])
		drop_invalid_values(c);
	bool has_both = !isnan(c->baseline) && !isnan(c->candidate);
	if (failed && !h->policy->allow_failed) {
		h->judgement.compared = has_both;
		conclude(h, VERDICT_REGRESSION, false);
		return;
	}
	if (failed)
		excuse_from(h, 0);
	if (has_both)
		judge_change(h);
	else if (c->is_aggregate)
		buf_printf(next_reason(h), "no %.*s to aggregate", STR_ARG(c->metric));
	else
		judge_absence(h, failed);
	if (failed)
		h->judgement.unchanged = false;
	weigh_gaps(h);
	weigh_excluded_changes(h);
	weigh_undecided(h);
	weigh_baseline(h, FLAW_FAILED_BASELINE, "failed in the baseline");
	weigh_baseline(h, FLAW_INVALID_BASELINE, "in the baseline cannot be a measurement");
}

void judge(Hearing *h)
{
	h->reason.n = h->excused.n = 0;
	h->judgement = (Judgement){.verdict = VERDICT_PASS,
	                           .limit_pct = h->rule.percent,
	                           .limit_absolute = h->rule.absolute,
	                           .hidden_pct = NAN};
	if (h->rule.ignores) {
		buf_puts(&h->reason, "ignored by the rules");
		conclude(h, VERDICT_PASS, true);
	} else {
		hear(h);
	}
	h->judgement.reason = buf_str(&h->reason);
	h->judgement.excused_failure = buf_str(&h->excused);
}
