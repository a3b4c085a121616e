#include "stats/correlation.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/sort.h"
#include "stats/summary.h"

enum { MAX_TIED_PAIRS = KENDALL_EXACT_TIED * (KENDALL_EXACT_TIED - 1) / 2 };

double pearson(const double *x, const double *y, size_t n)
{
	long double mean_x = mean_of(x, n), mean_y = mean_of(y, n), xx = 0, yy = 0, xy = 0;
	for (size_t i = 0; i < n; i++) {
		xx += (x[i] - mean_x) * (x[i] - mean_x);
		yy += (y[i] - mean_y) * (y[i] - mean_y);
		xy += (x[i] - mean_x) * (y[i] - mean_y);
	}
	return xx > 0 && yy > 0 ? fmax(-1, fmin(1, (double)(xy / sqrtl(xx * yy)))) : NAN;
}

double spearman(const double *x, const double *y, size_t n)
{
	double *rank_x = midranks(x, n), *rank_y = midranks(y, n), rho = pearson(rank_x, rank_y, n);
	free(rank_x);
	free(rank_y);
	return rho;
}

/* Sums over runs of t equal values. */
typedef struct {
	double pairs, triples, spread; /* t(t-1)/2, t(t-1)(t-2), t(t-1)(2t+5) */
} Ties;

static void add_run(Ties *ties, size_t length)
{
	double t = (double)length;
	ties->pairs += t * (t - 1) / 2;
	ties->triples += t * (t - 1) * (t - 2);
	ties->spread += t * (t - 1) * (2 * t + 5);
}

static Ties ties_of_sorted(const double *sorted, size_t n)
{
	Ties ties = {0};
	for (size_t start = 0, end = 0; start < n; start = end) {
		while (end < n && sorted[end] == sorted[start])
			end++;
		add_run(&ties, end - start);
	}
	return ties;
}

/* Adds an independent score whose chances, from -reach to reach, are `chance`. */
static void convolve(Kendall *k, const double *chance, size_t reach)
{
	if (!k->pairs)
		k->chance[0] = 1;
	for (size_t total = 2 * (k->pairs + reach) + 1; total--;) {
		double sum = 0;
		for (size_t i = 0; i <= 2 * reach && i <= total; i++)
			sum += chance[i] * k->chance[total - i];
		k->chance[total] = sum;
	}
	k->pairs += reach;
}

/* Without ties, the i-th point is equally likely to exceed any number of the i before it. */
static void add_untied_chances(Kendall *k, size_t n)
{
	for (size_t before = 1; before < n; before++) {
		double *chance = xcalloc(2 * before + 1, sizeof *chance);
		for (size_t exceeded = 0; exceeded <= before; exceeded++)
			chance[2 * exceeded] = 1 / (double)(before + 1);
		convolve(k, chance, before);
		free(chance);
	}
}

static void swap(double *a, double *b)
{
	double first = *a;
	*a = *b;
	*b = first;
}

/* Tries every order of y[placed...], and credits the score of each, counted from `score`. */
static void permute(const double *x, double *y, size_t n, size_t placed, double *score,
                    double weight)
{
	if (placed == n)
		*score += weight;
	for (size_t pick = placed; pick < n; pick++) {
		swap(&y[placed], &y[pick]);
		int gain = 0;
		for (size_t i = 0; i < placed; i++)
			gain += compare_doubles(x[i], x[placed]) * compare_doubles(y[i], y[placed]);
		permute(x, y, n, placed + 1, score + gain, weight / (double)(n - placed));
		swap(&y[placed], &y[pick]);
	}
}

static void add_chances(Kendall *k, const double *x, double *y, size_t n, bool tied)
{
	size_t pairs = n * (n - 1) / 2;
	k->approximate |= k->pairs + pairs > KENDALL_EXACT_PAIRS || (tied && n > KENDALL_EXACT_TIED);
	if (k->approximate)
		return;
	if (tied) {
		double chance[2 * MAX_TIED_PAIRS + 1] = {0};
		permute(x, y, n, 0, chance + pairs, 1);
		convolve(k, chance, pairs);
	} else {
		add_untied_chances(k, n);
	}
}

/* Knight's method: with the points ordered by x then y, the discordant pairs are y's inversions. */
void kendall_add_stratum(Kendall *k, const double *x, const double *y, size_t n)
{
	if (n < 2)
		return;
	Ranked *by_x = sorted_with_places(x, n);
	double *ys = xcalloc(n, sizeof *ys), tied_in_both = 0;
	Ties in_x = {0}, all = {0};
	for (size_t start = 0, end = 0; start < n; start = end) {
		for (; end < n && by_x[end].value == by_x[start].value; end++)
			ys[end] = y[by_x[end].index];
		add_run(&in_x, end - start);
		sort_doubles(ys + start, end - start);
		tied_in_both += ties_of_sorted(ys + start, end - start).pairs;
	}
	double discordant = (double)sort_doubles(ys, n);
	Ties in_y = ties_of_sorted(ys, n);
	add_run(&all, n);
	k->score += all.pairs - in_x.pairs - in_y.pairs + tied_in_both - 2 * discordant;
	k->untied_x += all.pairs - in_x.pairs;
	k->untied_y += all.pairs - in_y.pairs;
	k->variance += (all.spread - in_x.spread - in_y.spread) / 18 +
	               in_x.pairs * in_y.pairs / all.pairs +
	               (n > 2 ? in_x.triples * in_y.triples / (9 * all.triples) : 0);
	add_chances(k, x, ys, n, in_x.pairs + in_y.pairs > 0);
	free(by_x);
	free(ys);
}

double kendall_tau(const Kendall *k)
{
	return k->untied_x > 0 && k->untied_y > 0 ? k->score / sqrt(k->untied_x * k->untied_y) : NAN;
}

double kendall_p(const Kendall *k)
{
	if (isnan(kendall_tau(k)))
		return NAN;
	if (k->approximate)
		return k->variance > 0 ? 2 * normal_cdf(-fabs(k->score) / sqrt(k->variance)) : 1;
	size_t observed = (size_t)((double)k->pairs + k->score);
	double below = 0, above = 0;
	for (size_t i = 0; i <= 2 * k->pairs; i++) {
		below += i <= observed ? k->chance[i] : 0;
		above += i >= observed ? k->chance[i] : 0;
	}
	return fmin(1, 2 * fmin(below, above));
}
