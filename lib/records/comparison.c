#include "records/comparison.h"

#include <math.h>

#include "records/write.h"

double ratio_of(double baseline, double candidate)
{
	double ratio = baseline == 0 && candidate == 0 ? 1 : candidate / baseline;
	return isfinite(ratio) ? ratio : NAN;
}

double change_pct_of(double baseline, double candidate)
{
	double change = baseline == 0 && candidate == 0 ? 0 : ((candidate - baseline) / baseline) * 100;
	return isfinite(change) ? change : NAN;
}

static void add_value(Buf *out, Str json, double value)
{
	if (json.n)
		buf_add(out, json);
	else
		add_number(out, value);
}

const char *put_comparison(Buf *out, const Comparison *c)
{
	static const Str ways[] = {STR_INIT("null"), STR_INIT("\"lower\""), STR_INIT("\"higher\""),
	                           STR_INIT("\"equal\"")};
	static const Str matches[] = {STR_INIT("\"both\""), STR_INIT("\"baseline_only\""),
	                              STR_INIT("\"candidate_only\"")};
	double ratio = ratio_of(c->baseline, c->candidate);
	put_json(out, "metric", c->metric_json);
	buf_add(out, STR(",\"better\":"));
	buf_add(out, ways[c->better]);
	buf_add(out, STR(",\"baseline\":"));
	add_value(out, c->baseline_json, c->baseline);
	buf_add(out, STR(",\"candidate\":"));
	add_value(out, c->candidate_json, c->candidate);
	buf_add(out, STR(",\"ratio\":"));
	add_number(out, ratio);
	buf_add(out, STR(",\"change_pct\":"));
	add_number(out, change_pct_of(c->baseline, c->candidate));
	buf_add(out, STR(",\"match\":"));
	buf_add(out, matches[c->match]);
	if (!isnan(ratio) || isnan(c->baseline) || isnan(c->candidate))
		return NULL;
	return c->baseline == 0 ? "the baseline is 0, so there is no ratio"
	                        : "the ratio is out of range";
}
