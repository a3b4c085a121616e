/* Failures first, then absent values, then the change, then whatever else is wrong. */
#include "judge.h"

#include <math.h>

#include "base/number.h"
#include "budget.h"
#include "change.h"
#include "records/role.h"

static void add_candidate_reason(Judging *j)
{
	Buf scratch = {0};
	Str text = field_text(j->comparison.reason, &scratch);
	if (text.n)
		buf_printf(&j->reason, ": %.*s", STR_ARG(text));
	buf_release(&scratch);
}

static void describe_lost_status(Judging *j)
{
	Str before = j->comparison.status[BASELINE], after = j->comparison.status[CANDIDATE];
	buf_puts(next_reason(j), "status ");
	unescape_json(&j->reason, str_trim(after));
	if (status_parse(after) == STATUS_FOREIGN)
		buf_puts(&j->reason, " (not known to be good)");
	if (before.n && status_parse(before) != STATUS_FAILED) {
		buf_puts(&j->reason, ", was ");
		unescape_json(&j->reason, before);
	}
}

/* Returns whether the candidate failed. */
static bool describe_failure(Judging *j)
{
	const Comparison *c = &j->comparison;
	const size_t *stated = c->stated.count;
	bool absent = status_parse(c->status[CANDIDATE]) == STATUS_ABSENT;
	if (stated[FLAW_FAILED_CANDIDATE]) {
		buf_printf(next_reason(j), "%zu failed in the candidate", stated[FLAW_FAILED_CANDIDATE]);
	} else if (j->flaws.count[FLAW_FAILED_CANDIDATE] ||
	           (absent && !j->policy->allow_missing_tests &&
	            status_parse(c->status[BASELINE]) == STATUS_GOOD)) {
		describe_lost_status(j);
	} else if (stated[FLAW_INVALID_CANDIDATE]) {
		buf_printf(next_reason(j), "%zu in the candidate cannot be a measurement of %.*s",
		           stated[FLAW_INVALID_CANDIDATE], STR_ARG(c->metric));
	} else if (j->flaws.count[FLAW_INVALID_CANDIDATE]) {
		buf_printf(next_reason(j), "%.*s of ", STR_ARG(c->metric));
		number_format(&j->reason, c->candidate);
		buf_puts(&j->reason, " is no measurement");
	} else {
		return false;
	}
	add_candidate_reason(j);
	return true;
}

/* Marks what the reason says from `start` on as excused. */
static void excuse_from(Judging *j, size_t start)
{
	Str text = str_skip(buf_str(&j->reason), start);
	str_take(&text, "; ");
	buf_separate(&j->excused, "; ");
	buf_add(&j->excused, text);
	buf_puts(&j->reason, " (excused)");
}

/* For a single comparison that lacks a value. What it reports is taken out of the flaws. */
static void judge_absence(Judging *j, bool failed)
{
	const Comparison *c = &j->comparison;
	size_t *flaws = j->flaws.count;
	if (!isnan(c->candidate)) {
		if (!has_budget(j->rule.budget))
			buf_printf(next_reason(j), "%.*s has no baseline", STR_ARG(c->metric));
		conclude(j, VERDICT_NEW, false);
	} else if (flaws[FLAW_MISSING_TESTS]) {
		buf_puts(next_reason(j), "not in the candidate");
		if (!failed && c->status[CANDIDATE].n)
			buf_printf(&j->reason, " (%.*s)", STR_ARG(c->status[CANDIDATE]));
		conclude(j, VERDICT_MISSING, j->policy->allow_missing_tests);
		flaws[FLAW_MISSING_TESTS] = 0;
	} else if (!isnan(c->baseline) || flaws[FLAW_INVALID_CANDIDATE] || flaws[FLAW_MISSING_VALUES] ||
	           has_budget(j->rule.budget)) {
		buf_printf(next_reason(j), "no %.*s in the candidate", STR_ARG(c->metric));
		if (!failed)
			add_candidate_reason(j);
		conclude(j, VERDICT_MISSING, failed || j->policy->allow_missing_metrics);
		flaws[FLAW_MISSING_VALUES] = 0;
	} else {
		buf_printf(next_reason(j), "no %.*s on either side", STR_ARG(c->metric));
		conclude(j, VERDICT_PASS, false);
	}
}

/* Adds a flaw, if there is any of it, to the reason. Unless it is excused it fails the gate, with
 * this verdict or a graver one that stands already. */
static void judge_flaw(Judging *j, Flaw flaw, const char *what, Verdict verdict, bool excused)
{
	if (!j->flaws.count[flaw])
		return;
	Judgement *judgement = &j->judgement;
	size_t start = j->reason.n;
	buf_printf(next_reason(j), "%zu %s", j->flaws.count[flaw], what);
	judgement->unchanged = false;
	if (excused)
		excuse_from(j, start);
	/* The change in an aggregate that lacks parts is beside the point. */
	bool prevails =
	    verdict < judgement->verdict || (verdict == VERDICT_MISSING && j->comparison.is_aggregate);
	if (excused ? !judgement->compared && !judgement_fails(judgement)
	            : prevails || !judgement_fails(judgement))
		conclude(j, verdict, excused);
}

static void judge_gaps(Judging *j)
{
	const Policy *policy = j->policy;
	bool aggregate = j->comparison.is_aggregate;
	judge_flaw(j, FLAW_MISSING_TESTS, "missing from the aggregate", VERDICT_MISSING,
	           policy->allow_missing_tests);
	judge_flaw(j, FLAW_MISSING_VALUES,
	           aggregate ? "missing from the aggregate for lack of a value"
	                     : "in the candidate with no value",
	           VERDICT_MISSING, policy->allow_missing_metrics);
	judge_flaw(j, FLAW_MOSTLY_UNMEASURED,
	           "with no value in most samples (see --allow-missing-metrics)", VERDICT_MISSING,
	           policy->allow_missing_metrics);
}

/* From 0 to more has no ratio to average, and is past any percentage. */
static void judge_excluded_changes(Judging *j)
{
	if (!j->flaws.count[FLAW_EXCLUDED_RISES] && !j->flaws.count[FLAW_EXCLUDED_FALLS])
		return;
	Better better = direction_to_judge(j);
	j->judgement.compared = true;
	j->judgement.unchanged = false;
	if (!better) {
		if (!judgement_fails(&j->judgement))
			conclude_without_direction(j);
		return;
	}
	if (better != BETTER_HIGHER)
		judge_flaw(j, FLAW_EXCLUDED_RISES, "rose with no ratio to average", VERDICT_REGRESSION,
		           false);
	if (better != BETTER_LOWER)
		judge_flaw(j, FLAW_EXCLUDED_FALLS, "fell with no ratio to average", VERDICT_REGRESSION,
		           false);
}

/* A study that ran until sure, and a suspect run, have been judged with their change already. */
static void judge_undecided(Judging *j)
{
	if (!j->flaws.count[FLAW_UNDECIDED] || ran_until_sure(j) || !isnan(j->comparison.settled))
		return;
	if (j->comparison.is_aggregate) {
		judge_flaw(j, FLAW_UNDECIDED, "undecided when the study ended", VERDICT_INCONCLUSIVE,
		           j->policy->allow_inconclusive);
		return;
	}
	if (j->judgement.compared && !may_be_past_limit(j))
		return;
	size_t start = j->reason.n;
	buf_puts(next_reason(j), "undecided");
	add_candidate_reason(j);
	j->judgement.unchanged = false;
	if (j->policy->allow_inconclusive)
		excuse_from(j, start);
	else if (!judgement_fails(&j->judgement))
		conclude(j, VERDICT_INCONCLUSIVE, false);
}

/* What survives in a failing baseline proves nothing. */
static void judge_baseline(Judging *j, Flaw flaw, const char *what)
{
	if (!j->flaws.count[flaw] || judgement_fails(&j->judgement))
		return;
	size_t start = j->reason.n;
	buf_printf(next_reason(j), "%zu %s", j->flaws.count[flaw], what);
	j->judgement.unchanged = false;
	if (j->policy->allow_failed)
		excuse_from(j, start);
	else
		conclude(j, VERDICT_INCONCLUSIVE, j->policy->allow_inconclusive);
}

/* Between two machines even a regression shows nothing, so no other option excuses this. */
static void judge_setup(Judging *j)
{
	if (!j->flaws.count[FLAW_DIFFERENT_SETUP] || !j->judgement.compared ||
	    j->policy->allow_different_setup)
		return;
	Buf scratch = {0};
	Str difference = field_text(j->comparison.setup_differs, &scratch);
	buf_add(next_reason(j), difference.n ? difference : STR("the setups differ"));
	buf_puts(&j->reason, " (see --allow-different-setup)");
	buf_release(&scratch);
	j->judgement.unchanged = false;
	if (j->judgement.verdict != VERDICT_MISSING || j->judgement.excused)
		conclude(j, VERDICT_INCONCLUSIVE, false);
}

/* With the sides swapped, a gain would be a regression and a new test a missing one. */
static void judge_control(Judging *j)
{
	Verdict verdict = j->judgement.verdict;
	if (!j->flaws.count[FLAW_ASSUMED_CONTROL] ||
	    (verdict != VERDICT_IMPROVED && verdict != VERDICT_NEW))
		return;
	buf_puts(next_reason(j), "it would fail if the control were the other side");
	conclude(j, VERDICT_INCONCLUSIVE, false);
	j->needs_control = true;
}

/* What befell the whole suite is one finding. Its parts are excused only once that has failed the
 * gate, so they can never turn it green. A gain of them all is as likely the machine's. */
static void judge_suite(Judging *j)
{
	bool fails = judgement_fails(&j->judgement), gains = j->judgement.verdict == VERDICT_IMPROVED;
	if (j->comparison.with_suite && ((fails && j->suite_has_failed) || gains)) {
		buf_puts(next_reason(j), j->comparison.is_suite ? "all moved alike" : "as the whole suite");
		conclude(j, gains ? VERDICT_PASS : j->judgement.verdict, fails);
	}
	j->suite_has_failed |= j->comparison.is_suite && fails;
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

static void judge_comparison(Judging *j)
{
	Comparison *c = &j->comparison;
	if (c->baseline < 0 && c->candidate < 0 && j->flaws.count[FLAW_INVALID_BASELINE] &&
	    !j->flaws.count[FLAW_FAILED_CANDIDATE] && !j->policy->allow_failed) {
		buf_printf(
		    &j->reason,
		    "%.*s is negative on both sides, and so no measurement; if that marks a run with "
		    "none, pass --allow-failed, and if it is a difference, --ignore %.*s",
		    STR_ARG(c->metric), STR_ARG(c->metric));
		conclude(j, VERDICT_INCONCLUSIVE, false);
		return;
	}
	bool failed = describe_failure(j);
	if (j->flaws.count[FLAW_INVALID_CANDIDATE] || j->flaws.count[FLAW_INVALID_BASELINE])
		drop_invalid_values(c);
	bool has_both = !isnan(c->baseline) && !isnan(c->candidate);
	if (failed && !j->policy->allow_failed) {
		if (j->flaws.count[FLAW_FAILED_BASELINE] ||
		    status_parse(c->status[BASELINE]) == STATUS_FAILED)
			buf_puts(next_reason(j), "the baseline failed too, and --allow-failed excuses both");
		j->judgement.compared = has_both;
		conclude(j, VERDICT_REGRESSION, false);
		return;
	}
	if (failed)
		excuse_from(j, 0);
	if (has_both)
		judge_change(j);
	else if (c->is_aggregate)
		buf_printf(next_reason(j), "no %.*s to aggregate", STR_ARG(c->metric));
	else
		judge_absence(j, failed);
	if (failed)
		j->judgement.unchanged = false;
	judge_gaps(j);
	judge_excluded_changes(j);
	judge_undecided(j);
	judge_baseline(j, FLAW_FAILED_BASELINE, "failed in the baseline");
	judge_baseline(j, FLAW_INVALID_BASELINE, "in the baseline cannot be a measurement");
	judge_setup(j);
	judge_control(j);
	judge_budget(j);
}

/* A test that failed or is gone stays so, whichever metric it is reported under. */
static bool is_set_aside(const Judging *j)
{
	return is_ignored(j->comparison.metric) && !j->flaws.count[FLAW_FAILED_CANDIDATE] &&
	       !j->flaws.count[FLAW_MISSING_TESTS];
}

void judge(Judging *j)
{
	j->reason.n = j->excused.n = 0;
	j->judgement = (Judgement){.verdict = VERDICT_PASS,
	                           .limit_pct = j->rule.percent,
	                           .limit_absolute = j->rule.absolute,
	                           .max_value = NAN,
	                           .min_value = NAN,
	                           .hidden_pct = NAN};
	j->flaws = comparison_flaws(&j->comparison);
	if (j->rule.ignores || is_set_aside(j)) {
		buf_puts(&j->reason, j->rule.ignores ? "ignored by the rules" : "set aside by --ignore");
		conclude(j, VERDICT_PASS, true);
	} else {
		judge_comparison(j);
		judge_suite(j);
	}
	if (has_budget(j->rule.budget) && isnan(j->comparison.baseline))
		j->judgement.limit_pct = j->judgement.limit_absolute = NAN;
	j->judgement.reason = buf_str(&j->reason);
	j->judgement.excused_failure = buf_str(&j->excused);
}
