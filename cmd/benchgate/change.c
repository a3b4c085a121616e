#include "change.h"

#include <float.h>
#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "records/directions.h"
#include "units/duration.h"

/* A change that is at the limit but for rounding is at the limit. */
static const double rounding = 1e-12;

Better direction_to_judge(const Judging *j)
{
	const Comparison *c = &j->comparison;
	Better better = j->rule.either_way ? BETTER_EQUAL : settle_better(c->better, c->metric);
	/* A budget with one end shows which way is worse. */
	if (!better && isnan(j->rule.budget.least) != isnan(j->rule.budget.most))
		better = isnan(j->rule.budget.least) ? BETTER_LOWER : BETTER_HIGHER;
	/* In a mean of such metrics a gain and a loss look alike, and cancel. */
	if (!better && c->is_aggregate && str_is(c->metric_json, "null"))
		die_at(j->record->place, "nothing says which way is better for a mean of several metrics; "
		                         "add metric to the --by that made it");
	return better;
}

void conclude_without_direction(Judging *j)
{
	Str metric = j->comparison.metric;
	buf_printf(
	    next_reason(j),
	    "nothing says which way is better: pass --better %.*s=lower|higher, or --ignore %.*s",
	    STR_ARG(metric), STR_ARG(metric));
	conclude(j, VERDICT_INCONCLUSIVE, false);
}

/* `difference` counts upward; the result counts toward worse. */
static double harm_of(double difference, Better better)
{
	if (better == BETTER_EQUAL || !better)
		return fabs(difference);
	return better == BETTER_LOWER ? difference : -difference;
}

static double as_percent(const Comparison *c, double difference)
{
	return difference == 0 ? 0 : difference / fabs(c->baseline) * 100;
}

/* A limit that is NAN is none, and holds nothing back. `scale` is the size of the values. */
static bool is_past(double amount, double limit, double scale)
{
	return isnan(limit) || amount > limit + (limit > 0 ? rounding * scale : 0);
}

/* `harm` is in the metric's unit. */
static bool exceeds(const Judging *j, double harm)
{
	const Comparison *c = &j->comparison;
	return is_past(as_percent(c, harm), j->rule.percent, 100) &&
	       is_past(harm, j->rule.absolute, fmax(fabs(c->baseline), fabs(c->candidate)));
}

static void add_difference(Buf *out, double difference)
{
	buf_puts(out, difference > 0 ? "+" : "");
	number_format_rounded(out, clamped(difference, -DBL_MAX, DBL_MAX), REASON_DIGITS);
}

static void describe_change(Judging *j, Better better)
{
	const Comparison *c = &j->comparison;
	double difference = c->candidate - c->baseline, percent = as_percent(c, difference);
	bool has_percent = !isnan(j->rule.percent), has_absolute = !isnan(j->rule.absolute);
	Buf *reason = next_reason(j);
	buf_printf(reason, "%.*s ", STR_ARG(c->metric));
	if (!has_percent) {
		add_difference(reason, difference);
	} else if (isinf(percent)) {
		buf_puts(reason, "0 to ");
		number_format_rounded(reason, c->candidate, REASON_DIGITS);
	} else {
		number_format_change(reason, percent);
	}
	if (has_percent && has_absolute) {
		buf_puts(reason, " (");
		add_difference(reason, difference);
		buf_puts(reason, ")");
	}
	buf_puts(reason, ", limit ");
	if (has_percent) {
		number_format(reason, j->rule.percent);
		buf_puts(reason, has_absolute ? "% and " : "%");
	}
	if (has_absolute)
		number_format(reason, j->rule.absolute);
	buf_puts(reason, better == BETTER_EQUAL || !better ? " either way" : "");
}

/* True as well where there is no p. */
static bool is_significant(const Judging *j, double *p)
{
	*p = NAN;
	if (!j->comparison.has_p)
		return true;
	*p = record_number(j->record, "p_adj");
	const Field *reject = record_get(j->record, "reject");
	if (!isnan(*p) && !field_is_null(reject) && !j->policy->own_alpha)
		return field_is_true(reject);
	if (isnan(*p))
		*p = record_number(j->record, "p");
	return !(*p > j->policy->alpha);
}

/* Where the interval lies. With none, all is false. */
typedef struct {
	bool exists;
	bool reaches_past, lies_past, lies_within;
	double worse_end_pct;
} Reach;

static Reach reach_of(const Judging *j, Better better)
{
	const Comparison *c = &j->comparison;
	Interval pct = c->change_pct;
	if (isnan(pct.low) || isnan(pct.high))
		return (Reach){.worse_end_pct = NAN};
	double low = pct.low / 100 * c->baseline, high = pct.high / 100 * c->baseline;
	double harm_low = harm_of(low, better), harm_high = harm_of(high, better);
	return (Reach){
	    .exists = true,
	    .reaches_past = exceeds(j, fmax(harm_low, harm_high)),
	    .lies_past = exceeds(j, fmin(harm_low, harm_high)) && (low > 0) == (high > 0),
	    .lies_within = !exceeds(j, fmax(fabs(low), fabs(high))),
	    .worse_end_pct = harm_high > harm_low ? pct.high : pct.low,
	};
}

bool may_be_past_limit(const Judging *j)
{
	Reach reach = reach_of(j, direction_to_judge(j));
	return !reach.exists || reach.reaches_past;
}

bool ran_until_sure(const Judging *j)
{
	return !isnan(j->comparison.until_pct) &&
	       !str_is(field_json(record_get(j->record, "watched")), "false") &&
	       str_is(field_bare(record_get(j->record, "method")), "sequential");
}

static void describe_undecided(Judging *j, Reach reach)
{
	Buf *reason = &j->reason;
	if (reach.exists) {
		buf_puts(reason, ", undecided between ");
		number_format_change(reason, j->comparison.change_pct.low);
		buf_puts(reason, " and ");
		number_format_change(reason, j->comparison.change_pct.high);
	} else {
		buf_puts(reason, ", too few rounds for an interval");
	}
	double more_rounds =
	           record_number(j->record, "rounds_needed") - record_number(j->record, "rounds"),
	       more_seconds = record_number(j->record, "seconds_needed");
	if (j->rule.percent != j->comparison.until_pct) {
		buf_printf(reason, "; the study ran until it was sure of %g%%", j->comparison.until_pct);
	} else if (more_rounds > 0) {
		buf_printf(reason, "; it would take about %.0f more round%s", more_rounds,
		           more_rounds > 1 ? "s" : "");
		if (more_seconds > 0) {
			buf_puts(reason, ", or ");
			duration_format(reason, more_seconds);
		}
	} else if (reach.exists) {
		buf_puts(reason,
		         "; the estimate is too near the limit to say how much longer it would take");
	}
}

/* The study stopped by this interval, which already allows for the number of comparisons. So the
 * interval alone decides, and the gate agrees with the study whether or not holm ran. Returns
 * whether it lies within the limit. */
static bool judge_by_interval(Judging *j, Reach reach)
{
	if (reach.lies_past) {
		conclude(j, VERDICT_REGRESSION, false);
	} else if (!reach.exists || reach.reaches_past) {
		describe_undecided(j, reach);
		conclude(j, VERDICT_INCONCLUSIVE, j->policy->allow_inconclusive);
	}
	return reach.exists && !reach.reaches_past;
}

static void describe_creep(Judging *j)
{
	buf_puts(&j->reason, ", but ");
	number_format_change(&j->reason, j->comparison.creep_pct);
	buf_puts(&j->reason, " in small steps");
	const char *since = field_keep(record_get(j->record, "creep_since"));
	if (*since)
		buf_printf(&j->reason, " since %s", since);
}

/* What only leveltest and steptest say. Returns whether it settles the verdict. */
static bool judge_against_history(Judging *j, Better better, double harm)
{
	const Comparison *c = &j->comparison;
	bool has_crept =
	    !isnan(c->creep_pct) && exceeds(j, harm_of(c->creep_pct / 100 * c->baseline, better));
	if (has_crept && !exceeds(j, harm)) {
		describe_creep(j);
		conclude(j, VERDICT_REGRESSION, false);
	} else if (c->within_noise && (exceeds(j, harm) || exceeds(j, -harm))) {
		buf_puts(&j->reason, ", within its noise");
		bool is_unproved = j->policy->prove && may_be_past_limit(j);
		conclude(j, is_unproved ? VERDICT_INCONCLUSIVE : VERDICT_PASS,
		         is_unproved && j->policy->allow_inconclusive);
	} else if (!isnan(c->settled) && exceeds(j, harm) && better && !has_crept &&
	           !exceeds(j, harm_of(c->settled - c->baseline, better))) {
		buf_printf(&j->reason, "; undecided: %s", field_keep(c->reason));
		conclude(j, VERDICT_INCONCLUSIVE, j->policy->allow_inconclusive);
	} else {
		return false;
	}
	return true;
}

void judge_change(Judging *j)
{
	const Policy *policy = j->policy;
	Better better = direction_to_judge(j);
	double harm = harm_of(j->comparison.candidate - j->comparison.baseline, better), p;
	bool significant = is_significant(j, &p), unbounded = j->flaws.count[FLAW_WITHOUT_INTERVAL];
	Reach reach = reach_of(j, better);
	j->judgement.compared = true;
	j->judgement.hidden_pct = reach.worse_end_pct;
	describe_change(j, better);
	/* A change from 0 has no interval in percent. */
	if (ran_until_sure(j) && j->comparison.baseline != 0) {
		if (!judge_by_interval(j, reach))
			return;
		significant = harm_of(reach.worse_end_pct * j->comparison.baseline, better) < 0;
	}
	if (judge_against_history(j, better, harm))
		return;
	if (exceeds(j, harm) && !better) {
		conclude_without_direction(j);
	} else if (exceeds(j, harm) && significant) {
		conclude(j, VERDICT_REGRESSION, false);
	} else if (exceeds(j, harm)) {
		buf_printf(&j->reason, ", not significant (p = %.2g)%s", p,
		           reach.lies_past ? ", but the whole interval is past the limit" : "");
		conclude(j, VERDICT_INCONCLUSIVE, policy->allow_inconclusive && !reach.lies_past);
	} else if (policy->prove && reach.reaches_past) {
		buf_puts(&j->reason, ", but the interval reaches ");
		number_format_change(&j->reason, reach.worse_end_pct);
		conclude(j, VERDICT_INCONCLUSIVE, policy->allow_inconclusive);
	} else if (policy->prove && unbounded) {
		buf_puts(&j->reason, ", too few samples for an interval");
		conclude(j, VERDICT_INCONCLUSIVE, policy->allow_inconclusive);
	} else if (exceeds(j, -harm) && significant) {
		conclude(j, VERDICT_IMPROVED, false);
	} else {
		conclude(j, VERDICT_PASS, false);
		j->judgement.unchanged =
		    !unbounded && !exceeds(j, fabs(harm)) && (!reach.exists || reach.lies_within);
	}
}
