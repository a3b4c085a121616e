#include "budget.h"

#include <math.h>

#include "base/number.h"
#include "records/directions.h"
#include "records/outcome.h"
#include "records/role.h"

/* A value that is at its budget but for rounding is within it. */
static const double rounding = 1e-12;

static bool is_outside(double value, Budget budget)
{
	return value > budget.most + rounding * fabs(budget.most) ||
	       value < budget.least - rounding * fabs(budget.least);
}

static void describe(Judging *j, double value)
{
	Budget budget = j->rule.budget;
	bool is_most = isnan(budget.least) || (!isnan(budget.most) && value >= budget.least);
	buf_printf(next_reason(j), "%.*s ", STR_ARG(j->comparison.metric));
	number_format_rounded(&j->reason, value, REASON_DIGITS);
	buf_puts(&j->reason, is_most ? ", budget at most " : ", budget at least ");
	number_format(&j->reason, is_most ? budget.most : budget.least);
}

static bool interval_is_outside(const Comparison *c, Budget budget)
{
	return is_outside(c->baseline * (1 + c->change_pct.low / 100), budget) ||
	       is_outside(c->baseline * (1 + c->change_pct.high / 100), budget);
}

void judge_budget(Judging *j)
{
	const Comparison *c = &j->comparison;
	Judgement *judgement = &j->judgement;
	judgement->max_value = j->rule.budget.most;
	judgement->min_value = j->rule.budget.least;
	if (!has_budget(j->rule.budget) || isnan(c->candidate))
		return;
	judgement->compared = true;
	if (is_outside(c->candidate, j->rule.budget)) {
		describe(j, c->candidate);
		judgement->unchanged = false;
		conclude(j, VERDICT_REGRESSION, false);
	} else if (j->policy->prove && interval_is_outside(c, j->rule.budget) &&
	           !judgement_fails(judgement)) {
		describe(j, c->candidate);
		buf_puts(&j->reason, ", but the interval reaches past that");
		judgement->unchanged = false;
		conclude(j, VERDICT_INCONCLUSIVE, j->policy->allow_inconclusive);
	} else if (judgement->verdict == VERDICT_NEW) {
		describe(j, c->candidate);
		conclude(j, VERDICT_PASS, false);
	}
}

static void set_if_any(Builder *builder, const char *name, Str json)
{
	if (json.n)
		builder_set_json(builder, str(name), json);
}

/* The figures of joincorr --stats are of the rows that were simulated, so the others must count. */
static void set_lost_rows(Builder *builder, const Record *record, bool has_value)
{
	if (!record_get(record, "n_parts"))
		return;
	double failed = fmax(record_number_or_nan(record, "failed_candidate"), 0);
	/* Beside no value, missing rows would be taken for a missing test, which may be excused. */
	double counts[] = {failed, record_number_or_nan(record, "invalid_candidate"),
	                   has_value ? record_number_or_nan(record, "baseline_only") - failed : 0};
	Words flaws = WORDS("failed_candidate", "invalid_candidate", "missing_tests");
	for (size_t i = 0; i < COUNT(counts); i++)
		if (counts[i] > 0)
			builder_set_number(builder, str(flaws[i]), counts[i]);
}

const Record *as_comparison(Builder *builder, const Record *measurement, const char *metric)
{
	static OutcomeReader outcomes;
	builder_clear(builder);
	for (size_t i = 0; i < measurement->fields.n; i++) {
		const Field *field = &measurement->fields.at[i];
		Role role = reserved_role(field->name);
		if (role == ROLE_IDENTITY || role == ROLE_CONTEXT ||
		    is_one_of(field->name, WORDS("cautions", "simulator")))
			builder_set_json(builder, field->name, field->json);
	}
	const Field *field = record_find_metric(measurement, metric);
	Str name = field ? str_trim(field->name) : str(metric);
	double value = field_number(measurement, field);
	Better better = settle_better(stated_better(record_directions(measurement), name), name);
	builder_set_text(builder, STR("metric"), name);
	if (better)
		builder_set_text(builder, STR("better"), str(better_word(better)));
	builder_set_number(builder, STR("baseline"), NAN);
	builder_set_number(builder, STR("candidate"), value);
	builder_set_text(builder, STR("match"), STR("candidate_only"));
	set_lost_rows(builder, measurement, !isnan(value));
	RunOutcome outcome = outcome_of(&outcomes, measurement);
	set_if_any(builder, "candidate_status", outcome.status);
	set_if_any(builder, "candidate_reason", outcome.reason);
	builder->record.place = measurement->place;
	return builder_finish(builder);
}
