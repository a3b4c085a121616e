#include "judge.h"

#include <math.h>

#include "base/number.h"
#include "records/comparison.h"

/* A change that is at the limit but for rounding is at the limit. */
static const double rounding = 1e-12;

typedef struct {
	const Record *record;
	const Rule *rule;
	const Policy *policy;
	Str metric;
	double baseline, candidate;
	Judgement *judgement;
} Case;

static double number(const Case *c, const char *name)
{
	return record_number(c->record, name);
}
static Str word(const Case *c, const char *name)
{
	return field_bare(record_get(c->record, name));
}

static Buf *next_reason(const Case *c)
{
	buf_separate(&c->judgement->reason, "; ");
	return &c->judgement->reason;
}

static void add_text_of(const Case *c, const char *lead, const char *name)
{
	Buf scratch = {0};
	Str text = field_text(record_get(c->record, name), &scratch);
	if (text.n)
		buf_printf(&c->judgement->reason, "%s%.*s", lead, STR_ARG(text));
	buf_release(&scratch);
}

static void conclude(const Case *c, Verdict verdict, bool excused)
{
	c->judgement->verdict = verdict;
	c->judgement->excused = excused;
}

static bool test_is_absent(const Case *c)
{
	return str_is(word(c, "match"), "baseline_only") ||
	       status_parse(word(c, "candidate_status")) == STATUS_ABSENT;
}

static bool describe_failure(const Case *c)
{
	Str before = word(c, "baseline_status"), after = word(c, "candidate_status");
	double failures = number(c, "failed_candidate");
	if (status_parse(after) == STATUS_ABSENT && c->policy->allow_missing_tests)
		return false;
	if (failures > 0) {
		buf_printf(next_reason(c), "%.0f failed in the candidate", failures);
	} else if (status_is_lost(before, after)) {
		buf_printf(next_reason(c), "status %.*s%s", STR_ARG(str_trim(after)),
		           status_parse(after) == STATUS_FOREIGN ? " (not known to be good)" : "");
		if (status_parse(before) != STATUS_FAILED)
			add_text_of(c, ", was ", "baseline_status");
	} else {
		return false;
	}
	add_text_of(c, ": ", "candidate_reason");
	return true;
}

/* Returns whether the absence of a value settles the verdict. */
static bool judge_absence(const Case *c, bool failed)
{
	if (!isnan(c->baseline) && !isnan(c->candidate))
		return false;
	bool absent = test_is_absent(c);
	if (!isnan(c->candidate)) {
		buf_printf(next_reason(c), "%.*s has no baseline", STR_ARG(c->metric));
		conclude(c, NEW, false);
	} else if (absent &&
	           (!isnan(c->baseline) || status_parse(word(c, "baseline_status")) == STATUS_GOOD)) {
		buf_puts(next_reason(c), "not in the candidate");
		conclude(c, MISSING, c->policy->allow_missing_tests);
	} else if (!isnan(c->baseline)) {
		buf_printf(next_reason(c), "no %.*s in the candidate", STR_ARG(c->metric));
		add_text_of(c, ": ", failed ? "" : "candidate_reason");
		conclude(c, MISSING,
		         failed || c->policy->allow_missing_metrics ||
		             (number(c, "missing") > 0 && c->policy->allow_missing_tests));
	} else {
		buf_printf(next_reason(c), "no %.*s on either side", STR_ARG(c->metric));
		conclude(c, PASS, false);
	}
	return true;
}

static Better direction(const Case *c)
{
	Better better = c->rule->kind == LIMIT_DRIFT ? BETTER_EQUAL : metric_declared_better(c->metric);
	if (!better && !(better = better_parse(word(c, "better"))) &&
	    !(better = metric_better(c->metric)))
		die_at(
		    c->record->place,
		    "nothing says which way is better for \"%.*s\"; pass --better %.*s=lower|higher|equal",
		    STR_ARG(c->metric), STR_ARG(c->metric));
	return better;
}

/* `change` counts upward; the result counts toward worse. */
static double harm_of(double change, Better better)
{
	return better == BETTER_EQUAL ? fabs(change) : better == BETTER_LOWER ? change : -change;
}

/* In the limit's terms: percent of the baseline's size, or the metric's own unit. */
static double change_of(const Case *c)
{
	double difference = c->candidate - c->baseline;
	return c->rule->kind == LIMIT_ABSOLUTE || difference == 0
	           ? difference
	           : difference / fabs(c->baseline) * 100;
}

static bool exceeds(const Case *c, double harm)
{
	double scale =
	    c->rule->kind == LIMIT_ABSOLUTE ? fmax(fabs(c->baseline), fabs(c->candidate)) : 100;
	return harm > c->rule->limit + (c->rule->limit > 0 ? rounding * scale : 0);
}

static void describe_change(const Case *c, Better better)
{
	Buf *reason = next_reason(c);
	double change = change_of(c);
	bool absolute = c->rule->kind == LIMIT_ABSOLUTE;
	buf_printf(reason, "%.*s ", STR_ARG(c->metric));
	if (absolute || isinf(change)) {
		buf_puts(reason, !absolute ? "0 to " : change > 0 ? "+" : "");
		number_format_rounded(reason, absolute && isfinite(change) ? change : c->candidate, 6);
	} else {
		number_format_change(reason, change);
	}
	buf_puts(reason, ", limit ");
	number_format(reason, c->rule->limit);
	buf_printf(reason, "%s%s", absolute ? "" : "%", better == BETTER_EQUAL ? " either way" : "");
}

/* True as well where there is no p. */
static bool is_significant(const Case *c, double *p)
{
	*p = number(c, "p_adj");
	const Field *reject = record_get(c->record, "reject");
	if (!isnan(*p) && !field_is_null(reject) && !c->policy->own_alpha)
		return field_is_true(reject);
	if (isnan(*p))
		*p = number(c, "p");
	return !(*p > c->policy->alpha);
}

/* With --prove: whether the interval leaves open that the change is past the limit. */
static bool is_unproven(const Case *c, Better better, double p)
{
	double low = number(c, "ci_low_pct"), high = number(c, "ci_high_pct");
	if (isnan(low) || isnan(high)) {
		buf_puts(&c->judgement->reason, isnan(p) ? "" : ", too few samples for an interval");
		return !isnan(p);
	}
	double scale = (c->rule->kind == LIMIT_ABSOLUTE ? c->baseline / 100 : copysign(1, c->baseline));
	bool high_is_worse = harm_of(high * scale, better) > harm_of(low * scale, better);
	if (!exceeds(c, harm_of((high_is_worse ? high : low) * scale, better)))
		return false;
	buf_puts(&c->judgement->reason, ", but the interval reaches ");
	number_format_change(&c->judgement->reason, high_is_worse ? high : low);
	return true;
}

static void judge_change(const Case *c)
{
	Better better = direction(c);
	double harm = harm_of(change_of(c), better), p;
	bool significant = is_significant(c, &p);
	c->judgement->compared = true;
	describe_change(c, better);
	if (exceeds(c, harm) && significant) {
		conclude(c, REGRESSION, false);
	} else if (exceeds(c, harm)) {
		buf_printf(&c->judgement->reason, ", not significant (p = %.2g)", p);
		conclude(c, INCONCLUSIVE, c->policy->allow_inconclusive);
	} else if (c->policy->prove && is_unproven(c, better, p)) {
		conclude(c, INCONCLUSIVE, c->policy->allow_inconclusive);
	} else {
		conclude(c, exceeds(c, -harm) && significant ? IMPROVED : PASS, false);
	}
}

static void judge_aggregate(const Case *c)
{
	double missing = number(c, "missing");
	bool allowed = c->policy->allow_missing_tests || c->policy->allow_missing_metrics;
	if (missing > 0)
		buf_printf(next_reason(c), "%.0f missing from the aggregate%s", missing,
		           allowed ? " (excused)" : "");
	if (missing > 0 && !allowed)
		conclude(c, MISSING, false);
}

/* The samples that survive in a failing baseline prove nothing. */
static void judge_baseline_failures(const Case *c)
{
	double failures = number(c, "failed_baseline");
	Verdict verdict = c->judgement->verdict;
	if (failures > 0 && !c->policy->allow_failed &&
	    (verdict == PASS || verdict == IMPROVED || verdict == NEW)) {
		buf_printf(next_reason(c), "%.0f failed in the baseline", failures);
		conclude(c, INCONCLUSIVE, c->policy->allow_inconclusive);
	}
}

void judge(Judgement *judgement, const Record *record, Str metric, const Rule *rule,
           const Policy *policy)
{
	Case c = {record, rule, policy, metric, 0, 0, judgement};
	judgement->reason.n = 0;
	judgement->compared = false;
	if (rule->kind == LIMIT_IGNORE) {
		buf_puts(next_reason(&c), "ignored by the rules");
		conclude(&c, PASS, true);
		return;
	}
	c.baseline = number(&c, "baseline");
	c.candidate = number(&c, "candidate");
	bool failed = describe_failure(&c);
	if (failed && !policy->allow_failed) {
		judgement->compared = !isnan(c.baseline) && !isnan(c.candidate);
		conclude(&c, REGRESSION, false);
		return;
	}
	buf_puts(&judgement->reason, failed ? " (excused)" : "");
	if (!judge_absence(&c, failed)) {
		judge_change(&c);
		judge_aggregate(&c);
	}
	judge_baseline_failures(&c);
}
