/* --stats: how well the candidate follows the baseline, metric by metric. */
#include <math.h>

#include "join.h"
#include "records/write.h"
#include "stats/correlation.h"
#include "stats/summary.h"

typedef struct {
	Doubles values[SIDES]; /* of the rows where both are positive */
	size_t only[SIDES], excluded;
} Pairs;

static Pairs gather(const Join *join, const Metric *metric)
{
	Pairs pairs = {0};
	Half half = {0};
	for (size_t row = 0; row < join->rows.n; row++) {
		double value[SIDES];
		for (Side side = BASELINE; side < SIDES; side++) {
			half_load(&half, join, join->rows.at[row].packed[side]);
			value[side] = half_number(&half, metric->slot);
		}
		if (value[BASELINE] > 0 && value[CANDIDATE] > 0) {
			PUSH(pairs.values[BASELINE], value[BASELINE]);
			PUSH(pairs.values[CANDIDATE], value[CANDIDATE]);
		} else if (isnan(value[BASELINE]) != isnan(value[CANDIDATE])) {
			pairs.only[isnan(value[BASELINE]) ? CANDIDATE : BASELINE]++;
		} else {
			pairs.excluded++;
		}
	}
	half_release(&half);
	return pairs;
}

static void write_agreement(const Metric *metric, Pairs *pairs)
{
	double *x = pairs->values[BASELINE].at, *y = pairs->values[CANDIDATE].at;
	size_t n = pairs->values[BASELINE].n;
	Geomean ratios = {0};
	long double error = 0;
	for (size_t i = 0; i < n; i++) {
		geomean_add(&ratios, y[i] / x[i]);
		error += fabs(y[i] - x[i]) / x[i];
	}
	Kendall kendall = {0};
	kendall_add_stratum(&kendall, x, y, n);
	double rho = spearman(x, y, n);
	for (size_t i = 0; i < n; i++) {
		x[i] = log(x[i]);
		y[i] = log(y[i]);
	}
	Buf *out = record_begin();
	put_string(out, "name", metric->unit); /* an identity, so that two runs can be joined */
	put_string(out, "metric", metric->unit);
	put_count(out, "n", n);
	put_count(out, "baseline_only", pairs->only[BASELINE]);
	put_count(out, "candidate_only", pairs->only[CANDIDATE]);
	put_count(out, "excluded", pairs->excluded);
	put_number(out, "geomean", geomean_value(&ratios));
	put_number(out, "mape_pct", n ? (double)(100 * error / (long double)n) : NAN);
	put_number(out, "pearson", pearson(x, y, n));
	put_number(out, "spearman", rho);
	put_number(out, "kendall", kendall_tau(&kendall));
	record_end();
}

void write_statistics(const Join *join)
{
	for (size_t i = 0; i < join->metrics.n; i++) {
		Pairs pairs = gather(join, &join->metrics.at[i]);
		write_agreement(&join->metrics.at[i], &pairs);
		free(pairs.values[BASELINE].at);
		free(pairs.values[CANDIDATE].at);
	}
}
