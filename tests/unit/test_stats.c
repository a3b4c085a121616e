/* Each line of reference.txt reads "FUNCTION | A... | B... | EXPECTED...". */
#include <math.h>

#include "base/number.h"
#include "check.h"
#include "io/source.h"
#include "stats/adjust.h"
#include "stats/correlation.h"
#include "stats/distribution.h"
#include "stats/mannwhitney.h"
#include "stats/shapiro.h"
#include "stats/signflip.h"
#include "stats/sort.h"

static Doubles parse_list(Str text)
{
	Doubles list = {0};
	for (text = str_trim(text); text.n;) {
		double value;
		PUSH(list, number_parse(str_cut(&text, ' '), &value) ? value : NAN);
	}
	return list;
}

static void add_interval(Doubles *results, Interval interval)
{
	PUSH(*results, interval.low);
	PUSH(*results, interval.high);
}

static void summarise(Doubles *results, Doubles a)
{
	PUSH(*results, mean_of(a.at, a.n));
	PUSH(*results, sd_of(a.at, a.n));
	PUSH(*results, median_of(a.at, a.n));
	sort_doubles(a.at, a.n);
	PUSH(*results, quantile_of_sorted(a.at, a.n, 0.99));
	PUSH(*results, (double)outliers_of_sorted(a.at, a.n));
}

/* The points are cut into `strata` equal parts. */
static void correlate(Doubles *results, Doubles a, Doubles b, size_t strata)
{
	Kendall kendall = {0};
	for (size_t start = 0; start < a.n; start += a.n / strata)
		kendall_add_stratum(&kendall, a.at + start, b.at + start, a.n / strata);
	PUSH(*results, kendall_tau(&kendall));
	PUSH(*results, kendall_p(&kendall));
}

static void compute_on_sorted(Doubles *results, Str name, Doubles a, Doubles b)
{
	static ShapiroCache cache;
	sort_doubles(a.at, a.n);
	sort_doubles(b.at, b.n);
	if (str_is(name, "mann_whitney"))
		PUSH(*results, mann_whitney_p(a.at, a.n, b.at, b.n));
	else if (str_is(name, "shapiro"))
		PUSH(*results, shapiro_wilk_p(a.at, a.n, &cache));
	else if (str_ends(name, "_interval"))
		add_interval(results, (str_is(name, "shift_interval") ? shift_interval : ratio_interval)(
		                          a.at, a.n, b.at, b.n));
}

static void compute_pointwise(Doubles *results, Str name, Doubles a, Doubles b)
{
	for (size_t i = 0; i < a.n; i++) {
		if (str_starts(name, "normal_"))
			PUSH(*results, (str_ends(name, "cdf") ? normal_cdf : normal_quantile)(a.at[i]));
		else
			PUSH(*results,
			     b.n ? (str_ends(name, "cdf") ? t_cdf : t_quantile)(a.at[i], b.at[0]) : a.at[i]);
	}
}

static Doubles compute(Str name, Doubles a, Doubles b)
{
	Doubles results = {0};
	if (str_is(name, "summary")) {
		summarise(&results, a);
	} else if (str_is(name, "geomean")) {
		Geomean geomean = {0};
		for (size_t i = 0; i < a.n; i++)
			geomean_add(&geomean, a.at[i]);
		PUSH(results, geomean_value(&geomean));
		add_interval(&results, geomean_interval(&geomean));
	} else if (is_one_of(name, WORDS("holm", "bonferroni", "fdr_bh"))) {
		adjust_p_values(a.at, a.n,
		                str_is(name, "holm")     ? ADJUST_HOLM
		                : str_is(name, "fdr_bh") ? ADJUST_BH
		                                         : ADJUST_BONFERRONI);
		compute_pointwise(&results, name, a, b);
	} else if (str_ends(name, "_cdf") || str_ends(name, "_quantile")) {
		compute_pointwise(&results, name, a, b);
	} else if (str_starts(name, "kendall")) {
		correlate(&results, a, b, str_is(name, "kendall") ? 1 : 2);
	} else if (is_one_of(name, WORDS("pearson", "spearman"))) {
		PUSH(results, (str_is(name, "pearson") ? pearson : spearman)(a.at, b.at, a.n));
	} else if (str_is(name, "cohens_d")) {
		PUSH(results, cohens_d(a.at, a.n, b.at, b.n));
	} else if (str_starts(name, "sign_flip")) {
		PUSH(results, sign_flip_p(a.at, a.n));
	} else {
		compute_on_sorted(&results, name, a, b);
	}
	return results;
}

static bool agrees(Str name, double found, double expected)
{
	if (isnan(found) || isnan(expected))
		return isnan(found) && isnan(expected);
	if (str_is(name, "sign_flip_sampled")) /* four standard errors of the draws */
		return fabs(found - expected) <=
		       4 * sqrt(expected / SIGN_FLIP_DRAWS) + 1.0 / SIGN_FLIP_DRAWS;
	if (str_is(name, "shapiro"))
		return fabs(found - expected) <= 1e-5;
	return fabs(found - expected) <= (expected == 0 ? 1e-15 : 1e-9 * fabs(expected));
}

int main(int argc, char **argv)
{
	Buf file = source_read_all(argc > 1 ? argv[1] : "-", 16);
	size_t number = 1;
	for (Str rest = buf_str(&file); rest.n; number++) {
		Str line = str_cut_line(&rest), name = str_trim(str_cut(&line, '|'));
		if (str_starts(name, "#"))
			continue;
		Doubles a = parse_list(str_cut(&line, '|'));
		Doubles b = parse_list(str_cut(&line, '|'));
		Doubles expected = parse_list(line), found = compute(name, a, b);
		CHECK(found.n && found.n == expected.n, "line %zu: %zu results", number, found.n);
		for (size_t i = 0; i < found.n && i < expected.n; i++)
			CHECK(agrees(name, found.at[i], expected.at[i]),
			      "line %zu, %.*s[%zu]: %.17g, not %.17g", number, STR_ARG(name), i, found.at[i],
			      expected.at[i]);
		free(a.at);
		free(b.at);
		free(expected.at);
		free(found.at);
	}
	buf_release(&file);
	return check_status();
}
