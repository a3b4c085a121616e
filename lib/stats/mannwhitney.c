#include "stats/mannwhitney.h"

#include <math.h>

#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/sort.h"

/* Both samples merged into runs of equal values. U is doubled, so that a tie counts 1. */
typedef struct {
	Sizes runs;
	size_t twice_u;
} Pooled;

static Pooled pool(const double *a, size_t n_a, const double *b, size_t n_b)
{
	Pooled pooled = {0};
	for (size_t i = 0, j = 0; i < n_a || j < n_b;) {
		double value = j == n_b || (i < n_a && a[i] < b[j]) ? a[i] : b[j];
		size_t from_a = 0, from_b = 0;
		for (; i < n_a && a[i] == value; i++)
			from_a++;
		for (; j < n_b && b[j] == value; j++)
			from_b++;
		pooled.twice_u += from_a * (2 * j - from_b);
		PUSH(pooled.runs, from_a + from_b);
	}
	return pooled;
}

/*
 * In how many ways each 2U up to `most` comes about when n_a of the pooled values are picked as a.
 * ways[k][u] counts the picks of k among the runs so far. The caller frees the result.
 */
static double *count_ways(Sizes runs, size_t n_a, size_t n_b, size_t most)
{
	size_t width = most + 1, passed = 0;
	double *ways = xcalloc((n_a + 1) * width, sizeof *ways);
	ways[0] = 1;
	for (size_t r = 0; r < runs.n; passed += runs.at[r++]) {
		size_t run = runs.at[r], fewest = passed > n_b ? passed - n_b : 0;
		for (size_t k = (passed < n_a ? passed : n_a) + 1; k-- > fewest;) {
			double choices = 1;
			for (size_t picked = 1; picked <= run && k + picked <= n_a; picked++) {
				choices = choices * (double)(run - picked + 1) / (double)picked;
				size_t gain = picked * (2 * (passed - k) + run - picked);
				for (size_t u = 0; u + gain <= most && u <= 2 * k * (passed - k); u++)
					ways[(k + picked) * width + u + gain] += choices * ways[k * width + u];
			}
		}
	}
	memmove(ways, ways + n_a * width, width * sizeof *ways);
	return ways;
}

static double count_picks(size_t n_a, size_t n_b)
{
	const double most = 1e40; /* no exact test has more */
	double picks = 1;
	for (size_t i = 1; i <= n_a && i <= n_b && picks < most; i++)
		picks = picks * (double)(n_a + n_b + 1 - i) / (double)i;
	return picks;
}

double mann_whitney_least_p(size_t n_a, size_t n_b)
{
	return fmin(1, 2 / count_picks(n_a, n_b));
}

static double exact_p(const Pooled *pooled, size_t n_a, size_t n_b)
{
	size_t most = 2 * n_a * n_b;
	double *ways = count_ways(pooled->runs, n_a, n_b, most), below = 0, above = 0;
	for (size_t u = 0; u <= most; u++) {
		below += u <= pooled->twice_u ? ways[u] : 0;
		above += u >= pooled->twice_u ? ways[u] : 0;
	}
	free(ways);
	return fmin(1, 2 * fmin(below, above) / count_picks(n_a, n_b));
}

static double normal_p(const Pooled *pooled, double n_a, double n_b)
{
	double n = n_a + n_b, ties = 0;
	for (size_t i = 0; i < pooled->runs.n; i++) {
		double t = (double)pooled->runs.at[i];
		ties += t * (t * t - 1);
	}
	double sd = sqrt(n_a * n_b / 12 * (n + 1 - ties / (n * (n - 1))));
	double distance = fabs((double)pooled->twice_u - n_a * n_b) / 2 - 0.5;
	return distance > 0 ? 2 * normal_cdf(-distance / sd) : 1;
}

double mann_whitney_p(const double *a, size_t n_a, const double *b, size_t n_b)
{
	if (n_a > n_b)
		return mann_whitney_p(b, n_b, a, n_a);
	Pooled pooled = pool(a, n_a, b, n_b);
	double p = mann_whitney_is_exact(n_a, n_b) ? exact_p(&pooled, n_a, n_b)
	                                           : normal_p(&pooled, (double)n_a, (double)n_b);
	free(pooled.runs.at);
	return p;
}

/* How many values of U, from 0 up, the test rejects at 2.5%. */
static size_t rejected_count(size_t n_a, size_t n_b)
{
	if (n_a > n_b)
		return rejected_count(n_b, n_a);
	double pairs = (double)n_a * (double)n_b;
	if (!mann_whitney_is_exact(n_a, n_b))
		return (size_t)fmax(0, pairs / 2 + 0.5 +
		                           normal_quantile(TAIL_OF_95) *
		                               sqrt(pairs * (double)(n_a + n_b + 1) / 12));
	Sizes untied = {0};
	while (untied.n < n_a + n_b)
		PUSH(untied, 1);
	double *ways = count_ways(untied, n_a, n_b, n_a * n_b),
	       allowed = count_picks(n_a, n_b) / (1 / TAIL_OF_95);
	size_t count = 0;
	while (2 * count <= n_a * n_b && (allowed -= ways[2 * count]) >= 0)
		count++;
	free(ways);
	free(untied.at);
	return count;
}

/* The differences b[j] - a[i], which are too many to list. */
typedef struct {
	const double *a, *b;
	size_t n_a, n_b;
} Differences;

/* Counts those at most `limit`, and finds the nearest on either side of it. */
static size_t count_up_to(Differences d, double limit, Interval *nearest)
{
	size_t count = 0, j = 0;
	Interval found = {-INFINITY, INFINITY};
	for (size_t i = 0; i < d.n_a; i++) {
		while (j < d.n_b && d.b[j] - d.a[i] <= limit)
			j++;
		count += j;
		double under = j ? d.b[j - 1] - d.a[i] : -INFINITY,
		       over = j < d.n_b ? d.b[j] - d.a[i] : INFINITY;
		found.low = under > found.low ? under : found.low;
		found.high = over < found.high ? over : found.high;
	}
	*nearest = found;
	return count;
}

/* The rank-th smallest, from 1. Guesses by the secant method, and bisects where that strays or is
 * slow. */
static double select_difference(Differences d, size_t rank)
{
	enum { STEPS_PER_BISECTION = 8 };
	const double share_under_third =
	    0.38; /* of the differences, under `last_guess` on normal data */
	double low = d.b[0] - d.a[d.n_a - 1], high = d.b[d.n_b - 1] - d.a[0];
	double guess = d.b[d.n_b / 2] - d.a[d.n_a / 2], last_guess = d.b[d.n_b / 3] - d.a[d.n_a / 2];
	double last_count = share_under_third * (double)d.n_a * (double)d.n_b;
	for (unsigned step = 1; low < high; step++) {
		if (!(guess >= low && guess < high) || step % STEPS_PER_BISECTION == 0)
			guess = low / 2 + high / 2 < high ? fmax(low / 2 + high / 2, low) : low;
		Interval nearest;
		size_t count = count_up_to(d, guess, &nearest);
		if (count == rank || count + 1 == rank)
			return count == rank ? nearest.low : nearest.high;
		if (count > rank)
			high = nearest.low;
		else
			low = nearest.high;
		double slope =
		    (double)count != last_count ? (guess - last_guess) / ((double)count - last_count) : NAN;
		last_guess = guess;
		last_count = (double)count;
		guess += ((double)rank - 0.5 - (double)count) * slope;
	}
	return low;
}

Interval shift_interval(const double *a, size_t n_a, const double *b, size_t n_b)
{
	size_t rank = rejected_count(n_a, n_b);
	if (!rank)
		return (Interval){NAN, NAN};
	Differences d = {a, b, n_a, n_b};
	return (Interval){select_difference(d, rank), select_difference(d, n_a * n_b + 1 - rank)};
}

Interval ratio_interval(const double *a, size_t n_a, const double *b, size_t n_b)
{
	double *logs = xcalloc(n_a + n_b, sizeof *logs);
	for (size_t i = 0; i < n_a + n_b; i++)
		logs[i] = log(i < n_a ? a[i] : b[i - n_a]);
	Interval shift = shift_interval(logs, n_a, logs + n_a, n_b);
	free(logs);
	return (Interval){exp(shift.low), exp(shift.high)};
}
