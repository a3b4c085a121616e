#include "stats/joint.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/mem.h"
#include "stats/basis.h"
#include "stats/random.h"
#include "stats/sort.h"
#include "stats/summary.h"

enum { DRAWS = 1999 };
/* Under 5%, since the least variances are taken from the same runs. */
static const double error_rate = 0.04;
/* Runs that differ by less than this share in all are counts, with a stray process number in them.
 */
static const double exact_share = 0.001;

static double range_of(const double *values, size_t n)
{
	double least = values[0], most = values[0];
	for (size_t i = 1; i < n; i++) {
		least = fmin(least, values[i]);
		most = fmax(most, values[i]);
	}
	return most - least;
}

static bool repeats_exactly(PartCosts all, double *margins)
{
	size_t runs = all.before + all.after;
	double ranges = 0;
	for (size_t part = 0; part < all.parts; part++) {
		const double *costs = all.costs + part * runs;
		margins[part] = range_of(costs, all.before) + range_of(costs + all.before, all.after);
		ranges += part + 1 < all.parts ? margins[part] : 0;
	}
	return ranges <= exact_share * mean_of(all.costs + (all.parts - 1) * runs, runs);
}

/* Whether the labels as they are would be rare enough among all that tell the sides apart. */
static bool has_enough_labellings(PartCosts all)
{
	double labellings = 1;
	for (size_t i = 1; i <= all.before && labellings < DRAWS; i++)
		labellings *= all.are_paired ? 2 : (double)(all.after + i) / (double)i;
	return (all.before == all.after ? 2 : 1) / labellings < error_rate;
}

/* In either design a change is the sum of some values times their weights. */
typedef struct {
	size_t n;
	double *values;  /* for each part: the rounds' differences, or else the runs less their mean */
	double *weights; /* as the runs are labelled now */
	double *squares, *least_variances;
	double weight_squares, degrees;
} Contrast;

static Contrast contrast_of(PartCosts all)
{
	size_t runs = all.before + all.after, n = all.are_paired ? all.before : runs;
	Contrast c = {n,
	              xcalloc(all.parts * n, sizeof(double)),
	              xcalloc(n, sizeof(double)),
	              xcalloc(all.parts, sizeof(double)),
	              xcalloc(all.parts, sizeof(double)),
	              .degrees = (double)n - (all.are_paired ? 1 : 2)};
	for (size_t i = 0; i < n; i++)
		c.weights[i] =
		    all.are_paired || i >= all.before ? 1 / (double)all.after : -1 / (double)all.before;
	c.weight_squares = dot_product(c.weights, c.weights, n);
	for (size_t part = 0; part < all.parts; part++) {
		const double *costs = all.costs + part * runs;
		double mean = mean_of(costs, runs), *values = c.values + part * n;
		for (size_t i = 0; i < n; i++)
			values[i] = all.are_paired ? costs[n + i] - costs[i] : costs[i] - mean;
		c.squares[part] = dot_product(values, values, n);
	}
	return c;
}

static double change_of(const Contrast *c, size_t part)
{
	return dot_product(c->values + part * c->n, c->weights, c->n);
}

static double variance_of(const Contrast *c, size_t part, double change)
{
	return fmax((c->squares[part] - change * change / c->weight_squares) / c->degrees,
	            c->least_variances[part]);
}

/* A few runs may agree by luck, and among thousands of parts some will. So no part is taken to be
 * quieter than the machine's speed and the sampling make a usual one of its size. */
static void find_least_variances(Contrast *c, PartCosts all)
{
	size_t runs = all.before + all.after, total = all.parts - 1;
	double *means = xcalloc(all.parts, sizeof *means);
	for (size_t part = 0; part < all.parts; part++)
		means[part] = fabs(mean_of(all.costs + part * runs, runs));
	double speed = means[total] > 0
	                   ? variance_of(c, total, change_of(c, total)) / means[total] / means[total]
	                   : 0;
	Doubles ratios = {0};
	for (size_t part = 0; part < total; part++)
		if (means[part] > 0)
			PUSH(ratios,
			     fmax(variance_of(c, part, change_of(c, part)) / means[part] - speed * means[part],
			          0));
	double sampling = ratios.n ? median_of(ratios.at, ratios.n) : 0;
	for (size_t part = 0; part < total; part++)
		c->least_variances[part] = means[part] * (sampling + speed * means[part]);
	free(ratios.at);
	free(means);
}

static void relabel(Contrast *c, bool are_paired, Random *random)
{
	for (size_t i = 0; i < c->n; i++) {
		size_t other = are_paired ? i : random_below(random, i + 1);
		double weight = are_paired && random_below(random, 2) ? -c->weights[i] : c->weights[i];
		c->weights[i] = c->weights[other];
		c->weights[other] = weight;
	}
}

JointMethod joint_margins(PartCosts all, double *margins)
{
	if (size_min(all.before, all.after) < 2)
		return JOINT_TOO_FEW_RUNS;
	if (repeats_exactly(all, margins))
		return JOINT_EXACT;
	if (!has_enough_labellings(all))
		return JOINT_TOO_FEW_RUNS;
	Contrast c = contrast_of(all);
	find_least_variances(&c, all);
	for (size_t part = 0; part < all.parts; part++)
		margins[part] = sqrt(variance_of(&c, part, change_of(&c, part)));
	double largest[DRAWS] = {0}; /* squares */
	Random random = {1};
	for (size_t draw = 0; draw < DRAWS; draw++) {
		relabel(&c, all.are_paired, &random);
		for (size_t part = 0; part < all.parts; part++) {
			double change = change_of(&c, part);
			if (change * change > largest[draw] * c.least_variances[part])
				largest[draw] =
				    fmax(largest[draw], change * change / variance_of(&c, part, change));
		}
	}
	/* A tie with the labels as they are must not count as beyond it. */
	double reach =
	    sqrt(select_rank(largest, DRAWS, (size_t)((1 - error_rate) * (DRAWS + 1)))) * (1 + 1e-9);
	for (size_t part = 0; part < all.parts; part++)
		margins[part] = margins[part] > 0 ? margins[part] * reach : 0;
	free(c.values);
	free(c.weights);
	free(c.squares);
	free(c.least_variances);
	return JOINT_RELABELLED;
}
