#include "comparison/combine.h"

#include <math.h>

#include "ndjson/write.h"
#include "records/directions.h"

static void share_metric(Combination *all, const Comparison *c)
{
	bool first = !all->metric_json.p, same = !first && str_eq(all->metric_json, c->metric_json);
	if (same && c->better == all->stated)
		return;
	Better better = settle_better(c->better, c->metric);
	if (first) {
		all->metric_json = str(keep(c->metric_json));
		all->stated = c->better;
		all->better = better;
	} else {
		all->mixes_metrics |= !same;
		all->mixes_directions |= better != all->better;
	}
}

static void add_uncertainty(Combination *all, const Comparison *c, double weight)
{
	all->weight += weight;
	if (isnan(c->change_pct.high - c->change_pct.low))
		return;
	double change = change_pct_of(c->baseline, c->candidate);
	all->reach_below += weight * fmax(change - c->change_pct.low, 0);
	all->reach_above += weight * fmax(c->change_pct.high - change, 0);
	all->has_intervals = true;
}

/* Whether a value itself is impossible, and not just some of the samples behind it. */
static bool has_invalid_value(const Comparison *c)
{
	MetricRange range = metric_range(c->metric);
	return !is_measurement(range, c->baseline, NAN) ||
	       !is_measurement(range, c->candidate, c->baseline);
}

bool combine(Combination *all, const Comparison *c, double weight, bool needs_ratio)
{
	share_metric(all, c);
	Flaws flaws = comparison_flaws(c);
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		all->flaws.count[flaw] += flaws.count[flaw];
	if (flaws.count[FLAW_FAILED_CANDIDATE] && !all->reason && !field_is_null(c->reason))
		all->reason = field_keep(c->reason);
	if (!all->setup_differs && !field_is_null(c->setup_differs))
		all->setup_differs = field_keep(c->setup_differs);
	if (c->cautions)
		cautions_take(&all->cautions, c->cautions->json);
	if (!isnan(c->until_pct)) {
		all->until_pct = all->has_until ? fmin(all->until_pct, c->until_pct) : c->until_pct;
		all->has_until = true;
	}
	if (isnan(c->baseline) || isnan(c->candidate))
		return false;
	bool positive = c->baseline > 0 && c->candidate > 0;
	if (!positive && has_invalid_value(c))
		return false;
	if (needs_ratio && c->baseline != c->candidate &&
	    !(positive && ratio_of(c->baseline, c->candidate) > 0)) {
		all->flaws.count[c->candidate > c->baseline ? FLAW_EXCLUDED_RISES : FLAW_EXCLUDED_FALLS]++;
		return false;
	}
	add_uncertainty(all, c, weight);
	return true;
}

/* Whether the record is a positive ratio and no more, of the metric that the first one had. */
static bool is_more_of_the_same(const Combination *all, const ComparisonReader *reader,
                                const Record *record, double ratio)
{
	return record->shape == reader->shape && reader->is_bare && ratio > 0 &&
	       has_unsigned_values(reader) && str_eq(field_json(reader->metric), all->metric_json) &&
	       (reader->better ? str_eq(reader->better->json, all->stated_json) : !all->stated);
}

bool combine_ratio(Combination *all, ComparisonReader *reader, const Record *record, double ratio)
{
	if (is_more_of_the_same(all, reader, record, ratio)) {
		all->weight++;
		if (reader_has_p(reader))
			all->flaws.count[FLAW_WITHOUT_INTERVAL]++;
		return true;
	}
	Comparison comparison;
	comparison_skim(reader, record, ratio, &comparison);
	if (!all->metric_json.p)
		all->stated_json = str(keep(field_json(reader->better)));
	bool counts = combine(all, &comparison, 1, true);
	if (counts && !(ratio > 0)) /* it has both values, but its ratio was taken away */
		all->flaws.count[FLAW_MISSING_VALUES]++;
	return counts;
}

static Better combined_better(const Combination *all)
{
	if (!all->mixes_directions)
		return all->better;
	if (!all->mixes_metrics)
		return BETTER_EQUAL; /* one name, and conflicting words on it: only no change is safe */
	warn("a group mixes metrics that improve in different directions; add metric to --by");
	return BETTER_UNKNOWN;
}

void put_combination(Buf *out, const Combination *all, double baseline, double candidate,
                     Interval spread)
{
	put_comparison(out, &(Comparison){
	                        .metric_json = all->mixes_metrics ? STR("null") : all->metric_json,
	                        .better = combined_better(all),
	                        .baseline = baseline,
	                        .candidate = candidate,
	                    });
	/* The mean reach is the worst case, in which the errors of the parts all go one way. */
	if (all->has_intervals) {
		double change = change_pct_of(baseline, candidate);
		spread.low = fmin(spread.low, change - all->reach_below / all->weight);
		spread.high = fmax(spread.high, change + all->reach_above / all->weight);
	}
	put_number(out, "ci_low_pct", spread.low);
	put_number(out, "ci_high_pct", spread.high);
	if (all->has_until)
		put_number(out, "until_pct", all->until_pct);
	put_flaws(out, &all->flaws);
	if (all->reason)
		put_string(out, "candidate_reason", all->reason);
	if (all->setup_differs)
		put_string(out, "setup_differs", all->setup_differs);
	put_cautions(out, &all->cautions);
}

void combination_release(Combination *all)
{
	map_release(&all->cautions);
}

bool is_combination_field(Str name)
{
	return is_comparison_field(name) &&
	       !is_one_of(name, WORDS("note", "baseline_status", "candidate_status"));
}
