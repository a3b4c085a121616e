#include "trend.h"

#include <math.h>

#include "stats/correlation.h"
#include "stats/plateaus.h"
#include "stats/series.h"
#include "stats/sort.h"
#include "stats/steps.h"
#include "stats/summary.h"

enum { DRIFT_WINDOW = 50, FEWEST_FOR_AUTOCORRELATION = 30 };
/* Neighbours count as correlated past both of these. */
static const double least_correlation = 0.3, standard_errors = 3;

static Kendall against_order(const double *values, size_t n)
{
	double places[MOST_WINDOWS] = {0};
	for (size_t i = 0; i < n; i++)
		places[i] = (double)i;
	Kendall kendall = {0};
	kendall_add_stratum(&kendall, places, values, n);
	return kendall;
}

static void take_result(Trend *trend, const Kendall *kendall, const char *method)
{
	trend->tau = kendall_tau(kendall);
	trend->p = kendall_p(kendall);
	trend->method = method;
}

static void describe_ends(Trend *trend, const double *ordered, size_t n, const Windows *windows)
{
	size_t length = n / 2 > DRIFT_WINDOW ? DRIFT_WINDOW : n / 2;
	trend->first = mean_of(ordered, length);
	trend->last = mean_of(ordered + n - length, length);
	trend->spread_ratio = sd_of(ordered + n - length, length) / sd_of(ordered, length);
	for (size_t i = 0; i < windows->count; i++)
		if (isnan(windows->spread[i]))
			return;
	Kendall kendall = against_order(windows->spread, windows->count);
	trend->spread_tau = kendall_tau(&kendall);
	trend->spread_p = kendall_p(&kendall);
}

/* A round's samples at one x share a block, and so count as one point. Returns how many
 * there are. */
static size_t add_round(Kendall *kendall, const Points *points, const Ranked *members, size_t count)
{
	Doubles x = {0}, y = {0};
	for (size_t i = 0; i < count; i++)
		PUSH(x, points->x.at[members[i].index]);
	Ranked *by_x = sorted_with_places(x.at, count);
	x.n = 0;
	for (size_t start = 0, end = 0; start < count; start = end) {
		double sum = 0;
		for (; end < count && by_x[end].value == by_x[start].value; end++)
			sum += points->y.at[members[by_x[end].index].index];
		PUSH(x, by_x[start].value);
		PUSH(y, sum / (double)(end - start));
	}
	kendall_add_stratum(kendall, x.at, y.at, x.n);
	free(by_x);
	free(x.at);
	free(y.at);
	return x.n;
}

/* False if no round has two values of x. */
static bool test_within_rounds(Trend *trend, const Points *points)
{
	size_t n = points->strata.n;
	Ranked *order = sorted_with_places(points->strata.at, n);
	Kendall kendall = {0};
	bool varies = false;
	for (size_t start = 0, end = 0; start < n; start = end) {
		while (end < n && order[end].value == order[start].value)
			end++;
		varies |= add_round(&kendall, points, order + start, end - start) > 1;
	}
	free(order);
	take_result(trend, &kendall, "kendall-within-rounds");
	return varies;
}

static void test_points(Trend *trend, const Points *points, const double *ordered)
{
	size_t n = points->y.n;
	if (points->strata.n != n || !test_within_rounds(trend, points)) {
		Kendall kendall = {0};
		kendall_add_stratum(&kendall, points->x.at, points->y.at, n);
		take_result(trend, &kendall, "kendall");
	}
	if (n >= FEWEST_FOR_AUTOCORRELATION &&
	    detrended_autocorrelation(ordered, n) >
	        fmax(least_correlation, standard_errors / sqrt((double)n)) &&
	    (points->strata.n != n || points->strata.at[0] == points->strata.at[n - 1]))
		trend->note =
		    "neighbouring points are correlated, so p is too small; for a series, leave out -x";
}

/* A rank test cannot tell a doubling from a nudge, and one step leaves it too few ranks to be sure.
 * So the levels are looked at too. */
static double plain_change(const double *values, size_t n)
{
	enum { TIMES_THE_NOISE = 4 }; /* the furthest that any point lies from its level */
	double lowest = values[0], highest = values[0];
	for (size_t i = 0; i < n; i++) {
		lowest = fmin(lowest, values[i]);
		highest = fmax(highest, values[i]);
	}
	/* Of the whole range, such a change leaves at least this share between the two ends. */
	double least_share = (TIMES_THE_NOISE - 2.0) / (TIMES_THE_NOISE + 2.0);
	if (fabs(values[n - 1] - values[0]) < least_share * (highest - lowest) &&
	    !is_noiseless(values, n))
		return 0;
	double *fitted = xcalloc(n, sizeof *fitted), noise = 0;
	Shifts shifts = find_shifts(values, n, DEFAULT_LEAST_CHANGE, fitted);
	double change = fitted[n - 1] - fitted[0];
	bool one_way = shifts.n > 0, exact = true;
	for (size_t i = 0; i < shifts.n; i++) {
		one_way = one_way && (shifts.at[i].after - shifts.at[i].before) * change > 0;
		exact = exact && shifts.at[i].exact;
	}
	for (size_t i = 0; i < n && !exact; i++)
		noise = fmax(noise, fabs(values[i] - fitted[i]));
	free(shifts.at);
	free(fitted);
	return one_way && fabs(change) > TIMES_THE_NOISE * noise ? change : 0;
}

Trend trend_of(const Points *points)
{
	size_t n = points->y.n;
	Trend trend = {.tau = NAN,
	               .p = NAN,
	               .first = NAN,
	               .last = NAN,
	               .spread_tau = NAN,
	               .spread_p = NAN,
	               .spread_ratio = NAN};
	if (n < 2) {
		trend.note = "fewer than two points";
		return trend;
	}
	double *ordered = xcopy(points->y.at, n, sizeof *ordered);
	Ranked *by_x = sorted_with_places(points->x.at, points->x.n);
	for (size_t i = 0; i < points->x.n; i++)
		ordered[i] = points->y.at[by_x[i].index];
	Windows windows = windows_of(ordered, n);
	describe_ends(&trend, ordered, n, &windows);
	if (points->x.n) {
		test_points(&trend, points, ordered);
	} else {
		Kendall kendall = against_order(windows.median, windows.count);
		take_result(&trend, &kendall, "kendall-on-windows");
		trend.windows = windows.count;
	}
	double change = points->strata.n ? 0 : plain_change(ordered, n);
	if (!points->x.n || change * trend.tau > 0) /* points that share an x have no order */
		trend.plain_change = change;
	if (isnan(trend.tau))
		trend.note = "the values do not vary";
	else if (n < FEWEST_WINDOWS)
		trend.note = "too few points for p to reach 0.01";
	free(by_x);
	free(ordered);
	return trend;
}
