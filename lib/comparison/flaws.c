/* What a comparison's statuses and values say is wrong with it. The gate judges by these counts,
 * and an aggregate sums them, which is why red stays red. */
#include <math.h>

#include "comparison/comparison.h"

static void imply(Flaws *flaws, Flaw flaw)
{
	if (!flaws->count[flaw])
		flaws->count[flaw] = 1;
}

/* Whether the baseline lacks the value because its run broke, and not because the metric is new. */
static bool baseline_broke(const Comparison *c)
{
	Status before = status_parse(c->status[BASELINE]);
	if (c->match != MATCH_BOTH || !(status_is_unclear(before) || status_voids_values(before)) ||
	    before == STATUS_SKIPPED)
		return false;
	if (isnan(c->candidate)) /* a run that never got as far as its time, on both sides */
		return status_is_unclear(before) && metric_range(c->metric) == RANGE_POSITIVE;
	return before != STATUS_FOREIGN || !str_eq_nocase(c->status[BASELINE], c->status[CANDIDATE]);
}

static void imply_from_gaps(Flaws *flaws, const Comparison *c)
{
	bool was_there = !isnan(c->baseline) || status_parse(c->status[BASELINE]) == STATUS_GOOD;
	if (c->match == MATCH_BASELINE_ONLY && was_there)
		imply(flaws, FLAW_MISSING_TESTS);
	bool explained = flaws->count[FLAW_MISSING_TESTS] || flaws->count[FLAW_FAILED_CANDIDATE] ||
	                 flaws->count[FLAW_INVALID_CANDIDATE] || c->is_aggregate;
	if (!isnan(c->baseline) && !explained)
		imply(flaws, FLAW_MISSING_VALUES);
	else if (isnan(c->baseline) && !explained && baseline_broke(c))
		imply(flaws, FLAW_FAILED_BASELINE);
}

Flaws comparison_flaws(const Comparison *c)
{
	Flaws flaws = c->stated;
	if (c->status[CANDIDATE].n && status_is_lost(c->status[BASELINE], c->status[CANDIDATE]))
		imply(&flaws, status_parse(c->status[CANDIDATE]) == STATUS_ABSENT ? FLAW_MISSING_TESTS
		                                                                  : FLAW_FAILED_CANDIDATE);
	if (!field_is_null(c->setup_differs))
		imply(&flaws, FLAW_DIFFERENT_SETUP);
	if (c->baseline < 0 || c->candidate <= 0) {
		MetricRange range = metric_range(c->metric);
		if (!is_measurement(range, c->candidate, c->baseline))
			imply(&flaws, FLAW_INVALID_CANDIDATE);
		if (!is_measurement(range, c->baseline, NAN))
			imply(&flaws, FLAW_INVALID_BASELINE);
	}
	if (isnan(c->candidate))
		imply_from_gaps(&flaws, c);
	else if (isnan(c->baseline) && baseline_broke(c))
		imply(&flaws, FLAW_FAILED_BASELINE);
	else if (!isnan(c->baseline) && c->has_p && isnan(c->change_pct.high - c->change_pct.low))
		imply(&flaws, FLAW_WITHOUT_INTERVAL);
	return flaws;
}

void add_coverage_flaws(Flaws *flaws, Coverage baseline, Coverage candidate)
{
	if (!baseline.measured || !candidate.measured)
		return; /* the null value says it */
	double gaps_before = (double)baseline.unmeasured / (double)baseline.measured,
	       gaps_after = (double)candidate.unmeasured / (double)candidate.measured;
	if (gaps_after > gaps_before)
		flaws->count[FLAW_MISSING_VALUES] += candidate.unmeasured;
	else if (gaps_before > 1)
		flaws->count[FLAW_MOSTLY_UNMEASURED]++;
}
