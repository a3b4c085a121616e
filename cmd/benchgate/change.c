/* Holds the change between two values, and its interval, against the limit. */
#include <float.h>
#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "judge.h"
#include "records/directions.h"
#include "units/duration.h"

enum { REASON_DIGITS = 6 };
/* A change that is at the limit but for rounding is at the limit. */
static const double rounding = 1e-12;

Better hearing_direction(const Hearing *h)
{
	const Comparison *c = &h->comparison;
	Better better = h->rule.either_way ? BETTER_EQUAL : settle_better(c->better, c->metric);
	if (!better)
		die_at(
		    h->record->place,
		    "nothing says which way is better for \"%.*s\"; pass --better %.*s=lower|higher|equal",
		    STR_ARG(c->metric), STR_ARG(c->metric));
	return better;
}

/* `difference` counts upward; the result counts toward worse. */
static double harm_of(double difference, Better better)
{
	if (better == BETTER_EQUAL)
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
static bool exceeds(const Hearing *h, double harm)
{
	const Comparison *c = &h->comparison;
	return is_past(as_percent(c, harm), h->rule.percent, 100) &&
	       is_past(harm, h->rule.absolute, fmax(fabs(c->baseline), fabs(c->candidate)));
}

static void add_difference(Buf *out, double difference)
{
	buf_puts(out, difference > 0 ? "+" : "");
	number_format_rounded(out, clamped(difference, -DBL_MAX, DBL_MAX), REASON_DIGITS);
}

static void describe_change(Hearing *h, Better better)
{
	const Comparison *c = &h->comparison;
	double difference = c->candidate - c->baseline, percent = as_percent(c, difference);
	bool has_percent = !isnan(h->rule.percent), has_absolute = !isnan(h->rule.absolute);
	Buf *reason = next_reason(h);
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
		number_format(reason, h->rule.percent);
		buf_puts(reason, has_absolute ? "% and " : "%");
	}
	if (has_absolute)
		number_format(reason, h->rule.absolute);
	buf_puts(reason, better == BETTER_EQUAL ? " either way" : "");
}

/* True as well where there is no p. */
static bool is_significant(const Hearing *h, double *p)
{
	*p = NAN;
	if (!h->comparison.has_p)
		return true;
	*p = record_number(h->record, "p_adj");
	const Field *reject = record_get(h->record, "reject");
	if (!isnan(*p) && !field_is_null(reject) && !h->policy->own_alpha)
		return field_is_true(reject);
	if (isnan(*p))
		*p = record_number(h->record, "p");
	return !(*p > h->policy->alpha);
}

/* Where the interval lies. With none, all is false. */
typedef struct {
	bool exists;
	bool reaches_past, lies_past, lies_within;
	double worse_end_pct;
} Reach;

static Reach reach_of(const Hearing *h, Better better)
{
	const Comparison *c = &h->comparison;
	Interval pct = c->change_pct;
	if (isnan(pct.low) || isnan(pct.high))
		return (Reach){.worse_end_pct = NAN};
	double low = pct.low / 100 * c->baseline, high = pct.high / 100 * c->baseline;
	double harm_low = harm_of(low, better), harm_high = harm_of(high, better);
	return (Reach){
	    .exists = true,
	    .reaches_past = exceeds(h, fmax(harm_low, harm_high)),
	    .lies_past = exceeds(h, fmin(harm_low, harm_high)) && (low > 0) == (high > 0),
	    .lies_within = !exceeds(h, fmax(fabs(low), fabs(high))),
	    .worse_end_pct = harm_high > harm_low ? pct.high : pct.low,
	};
}

bool may_be_past_limit(const Hearing *h)
{
	Reach reach = reach_of(h, hearing_direction(h));
	return !reach.exists || reach.reaches_past;
}

bool ran_until_sure(const Hearing *h)
{
	return !isnan(h->comparison.until_pct) &&
	       str_is(field_bare(record_get(h->record, "method")), "sequential");
}

static void describe_undecided(Hearing *h, Reach reach)
{
	Buf *reason = &h->reason;
	if (reach.exists) {
		buf_puts(reason, ", undecided between ");
		number_format_change(reason, h->comparison.change_pct.low);
		buf_puts(reason, " and ");
		number_format_change(reason, h->comparison.change_pct.high);
	} else {
		buf_puts(reason, ", too few rounds for an interval");
	}
	double more_rounds =
	           record_number(h->record, "rounds_needed") - record_number(h->record, "rounds"),
	       more_seconds = record_number(h->record, "seconds_needed");
	if (h->rule.percent != h->comparison.until_pct) {
		buf_printf(reason, "; the study ran until it was sure of %g%%", h->comparison.until_pct);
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
static bool judge_by_interval(Hearing *h, Reach reach)
{
	if (reach.lies_past) {
		conclude(h, VERDICT_REGRESSION, false);
	} else if (!reach.exists || reach.reaches_past) {
		describe_undecided(h, reach);
		conclude(h, VERDICT_INCONCLUSIVE, h->policy->allow_inconclusive);
	}
	return reach.exists && !reach.reaches_past;
}

void judge_change(Hearing *h)
{
	const Policy *policy = h->policy;
	Better better = hearing_direction(h);
	double harm = harm_of(h->comparison.candidate - h->comparison.baseline, better), p;
	bool significant = is_significant(h, &p), unbounded = h->flaws.count[FLAW_WITHOUT_INTERVAL];
	Reach reach = reach_of(h, better);
	h->judgement.compared = true;
	h->judgement.hidden_pct = reach.worse_end_pct;
	describe_change(h, better);
	/* A change from 0 has no interval in percent. */
	if (ran_until_sure(h) && h->comparison.baseline != 0) {
		if (!judge_by_interval(h, reach))
			return;
		significant = harm_of(reach.worse_end_pct * h->comparison.baseline, better) < 0;
	}
	if (exceeds(h, harm) && significant) {
		conclude(h, VERDICT_REGRESSION, false);
	} else if (exceeds(h, harm)) {
		buf_printf(&h->reason, ", not significant (p = %.2g)%s", p,
		           reach.lies_past ? ", but the whole interval is past the limit" : "");
		conclude(h, VERDICT_INCONCLUSIVE, policy->allow_inconclusive && !reach.lies_past);
	} else if (policy->prove && reach.reaches_past) {
		buf_puts(&h->reason, ", but the interval reaches ");
		number_format_change(&h->reason, reach.worse_end_pct);
		conclude(h, VERDICT_INCONCLUSIVE, policy->allow_inconclusive);
	} else if (policy->prove && unbounded) {
		buf_puts(&h->reason, ", too few samples for an interval");
		conclude(h, VERDICT_INCONCLUSIVE, policy->allow_inconclusive);
	} else if (exceeds(h, -harm) && significant) {
		conclude(h, VERDICT_IMPROVED, false);
	} else {
		conclude(h, VERDICT_PASS, false);
		h->judgement.unchanged =
		    !unbounded && !exceeds(h, fabs(harm)) && (!reach.exists || reach.lies_within);
	}
}
