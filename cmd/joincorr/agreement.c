/* --stats: how well the candidate follows the baseline, for each arm, group and metric. */
#include <math.h>

#include "base/arithmetic.h"
#include "choice.h"
#include "io/quote.h"
#include "ndjson/write.h"
#include "stats/agreement.h"
#include "stats/correlation.h"

static const Words own_fields = WORDS("metric", "error_factor", "mape_pct", "regret_pct");

typedef struct {
	size_t group, metric;
	Doubles values[SIDES]; /* of the rows where the baseline is positive, and both have a value */
	Doubles at_zero;       /* the candidate's, where the baseline is 0 */
	size_t only[SIDES], failed;
	Buf broken; /* names the rows that failed or are 0 on one side, as JSON */
	size_t named, from_zero;
	Offers offers;
	Better better;
	Cautions cautions;
} PairedValues;

typedef struct {
	Strings by;
	VEC(bool) is_shown; /* of each of `by` */
	Sizes slots;        /* of each of `by` */
	Map group_keys;     /* a line of JSON for each of `by` */
	Sizes group_rows;
	Map agreement_keys;
	VEC(PairedValues) agreements;
	Designs designs;
	Buf scratch;
} Agreements;

static void group_by(Agreements *all, const Join *join, const char *name, bool is_shown)
{
	size_t slot = join_slot_of(join, name);
	if (slot == NOT_FOUND || is_listed(all->by, name) || str_is(str(join->options->choose), name))
		return;
	PUSH(all->by, name);
	PUSH(all->slots, slot);
	PUSH(all->is_shown, is_shown);
}

static Str line_of(Str lines, size_t number)
{
	while (number--)
		str_cut(&lines, '\n');
	return str_cut(&lines, '\n');
}

static size_t group_of(Agreements *all, const Pairing *pairing)
{
	all->scratch.n = 0;
	for (size_t i = 0; i < all->slots.n; i++) {
		add_pairing_value(&all->scratch, pairing, all->slots.at[i]);
		buf_char(&all->scratch, '\n');
	}
	size_t group = map_intern(&all->group_keys, buf_str(&all->scratch));
	if (group < all->group_rows.n)
		return group;
	PUSH(all->group_rows, 0);
	for (size_t i = 0; i < all->by.n; i++)
		all->is_shown.at[i] |=
		    !str_eq(line_of(buf_str(&all->scratch), i), line_of(all->group_keys.keys.at[0], i));
	return group;
}

static Str status_of(const Pairing *pairing, Side side)
{
	return json_bare(pairing->sides[side].values[SLOT_STATUS]);
}

/* What a failed run printed is not a result. */
static double usable(const Pairing *pairing, Side side, double value)
{
	return status_voids_values(status_parse(status_of(pairing, side))) ? NAN : value;
}

static PairedValues *agreement_on(Agreements *all, size_t group, size_t metric)
{
	size_t number = map_intern_pair(&all->agreement_keys, group, metric);
	if (number == all->agreements.n)
		PUSH(all->agreements, (PairedValues){.group = group, .metric = metric});
	return &all->agreements.at[number];
}

static void add_values(PairedValues *agreement, const Pairing *pairing, Offer row, bool has_failed)
{
	enum { MOST_NAMED = 1000 };
	double before = row.values[BASELINE], after = row.values[CANDIDATE];
	agreement->from_zero += before == 0 && after > 0 ? 1 : 0;
	bool is_broken = has_failed || (before > 0 && after <= 0) || (before == 0 && after > 0);
	if (is_broken && agreement->named++ < MOST_NAMED)
		array_add_text(&agreement->broken, str(key_describe(&pairing->join->spec, pairing->key)));
	if (before > 0 && !isnan(after)) {
		PUSH(agreement->values[BASELINE], before);
		PUSH(agreement->values[CANDIDATE], after);
	} else if (before == 0 && !isnan(after)) {
		PUSH(agreement->at_zero, after);
	} else if (!isnan(before) != !isnan(after)) {
		agreement->only[isnan(before) ? CANDIDATE : BASELINE]++;
	}
	agreement->failed += has_failed ? 1 : 0;
	if (row.entrant != NOT_FOUND && before > 0 && (has_failed || !isnan(after)))
		PUSH(agreement->offers, row);
}

static void add_row(Pairing *pairing, void *context)
{
	Agreements *all = context;
	size_t group = group_of(all, pairing);
	all->group_rows.at[group]++;
	size_t entrant =
	    pairing->join->options->choose ? designs_add(&all->designs, pairing) : NOT_FOUND;
	bool has_failed = status_is_lost(status_of(pairing, BASELINE), status_of(pairing, CANDIDATE));
	for (size_t i = 0; i < pairing->metrics.n; i++) {
		PairedValues *agreement = agreement_on(all, group, pairing->metrics.at[i]);
		Comparison c;
		pairing_compare(pairing, agreement->metric, &c);
		agreement->better = c.better;
		for (Side side = BASELINE; side < SIDES; side++)
			cautions_take(&agreement->cautions, pairing->sides[side].values[SLOT_CAUTIONS]);
		add_values(agreement, pairing,
		           (Offer){entrant,
		                   {usable(pairing, BASELINE, c.baseline),
		                    has_failed ? NAN : usable(pairing, CANDIDATE, c.candidate)}},
		           has_failed);
	}
}

/* The metric is part of the identity, so that two runs' results can be joined: it is the name or,
 * where the groups have names of their own, the mode. */
static void put_identity(Buf *out, const Agreements *all, const PairedValues *agreement,
                         const char *metric)
{
	const char *metric_as = is_listed(all->by, "name") ? "mode" : "name";
	if (!is_listed(all->by, metric_as))
		put_string(out, metric_as, metric);
	for (size_t i = 0; i < all->by.n; i++) {
		Str name = str(all->by.at[i]);
		if (!all->is_shown.at[i])
			continue;
		bool clashes = is_one_of(name, own_fields) || is_agreement_field(name);
		put_name(out, clashes ? str(displaced_name(name)) : name);
		buf_add(out, line_of(all->group_keys.keys.at[agreement->group], i));
	}
	put_string(out, "metric", metric);
}

static void put_correlations(Buf *out, const double *x, const double *y, Agreement errors)
{
	size_t n = errors.n;
	Kendall kendall = {0};
	kendall_add_stratum(&kendall, x, y, n);
	double *logs = xcalloc(2 * n, sizeof *logs);
	for (size_t i = 0; i < n; i++) {
		logs[i] = log(x[i]);
		logs[n + i] = log(y[i]);
	}
	put_number(out, "pearson", errors.zeros ? NAN : pearson(logs, logs + n, n));
	put_number(out, "spearman", spearman(x, y, n));
	put_number(out, "kendall", kendall_tau(&kendall));
	free(logs);
}

static void put_statistics(Buf *out, PairedValues *agreement)
{
	Doubles *x = &agreement->values[BASELINE], *y = &agreement->values[CANDIDATE];
	Agreement errors = agreement_of(x->at, y->at, x->n);
	put_number(out, "geomean", errors.geomean);
	put_number(out, "error_factor", errors.error_factor);
	put_number(out, "mape_pct", errors.mape_pct);
	put_correlations(out, x->at, y->at, errors);
	put_count(out, "n_parts", errors.n);
	put_count(out, "failed_candidate", agreement->failed);
	put_count(out, "invalid_candidate", errors.zeros + agreement->from_zero);
	put_if_any(out, "broken_rows", buf_str(&agreement->broken));
	/* Two results that both have a 0 must still be judged by a factor. */
	put_number(out, "nonzero_error_factor", errors.nonzero_error_factor);
	if (!errors.zeros)
		put_json(out, "verbatim", STR("[\"nonzero_error_factor\"]"));
	put_number(out, "error_factor_low", errors.interval.low);
	put_number(out, "error_factor_high", errors.interval.high);
	put_number(out, "worst_factor", agreement->from_zero ? NAN : errors.worst_factor);
	put_number(out, "within_10_pct",
	           100 * (double)errors.within_10_pct / (double)(errors.n + agreement->failed));
	for (size_t i = 0; i < agreement->at_zero.n; i++) {
		PUSH(*x, 0);
		PUSH(*y, agreement->at_zero.at[i]);
	}
	put_number(out, "aggregate_error_pct", aggregate_error_pct(x->at, y->at, x->n));
	put_number(out, "pearson_raw", pearson(x->at, y->at, x->n));
}

static void write_agreement(const Join *join, const Agreements *all, PairedValues *agreement)
{
	size_t n = agreement->values[BASELINE].n, metric = agreement->metric;
	const char *name = join->metrics.at[metric].name, *column = join_column_of(join, metric);
	Better better = agreement->better;
	if (agreement->offers.n && better != BETTER_LOWER && better != BETTER_HIGHER)
		die("--choose: nothing says whether a lower or a higher \"%s\" is better; pass --better",
		    name);
	Buf *out = record_begin();
	put_identity(out, all, agreement, name);
	if (column)
		put_string(out, "simulator", column);
	put_count(out, "n", n);
	put_count(out, "baseline_only", agreement->only[BASELINE]);
	put_count(out, "candidate_only", agreement->only[CANDIDATE]);
	put_count(out, "excluded",
	          all->group_rows.at[agreement->group] - n - agreement->only[BASELINE] -
	              agreement->only[CANDIDATE]);
	put_statistics(out, agreement);
	if (join->options->choose)
		put_choices(out, &all->designs, agreement->offers, better);
	cautions_merge(&agreement->cautions, &join->cautions);
	put_cautions(out, &agreement->cautions);
	record_end();
}

static int by_group_and_metric(const void *left, const void *right)
{
	const PairedValues *a = left, *b = right;
	return a->group != b->group ? compare_sizes(a->group, b->group)
	                            : compare_sizes(a->metric, b->metric);
}

void write_statistics(Join *join)
{
	Agreements all = {0};
	for (size_t i = 0; i < join->options->by.n; i++)
		group_by(&all, join, join->options->by.at[i], true);
	/* A lone arm is left out, so that runs with different names for it can still be joined. */
	group_by(&all, join, "arm", false);
	group_by(&all, join, "level", false);
	group_by(&all, join, "simulator", true);
	each_pairing(join, add_row, &all);
	if (join->options->choose)
		designs_finish(&all.designs, join->options, &join->cautions);
	/* A single table has a record even for a metric that is null throughout. */
	for (size_t i = 0; all.group_rows.n == 1 && i < join->metrics.n; i++)
		if (join->metrics.at[i].seen[BASELINE] && !join->metrics.at[i].is_lone)
			agreement_on(&all, 0, i);
	if (all.agreements.n)
		qsort(all.agreements.at, all.agreements.n, sizeof(PairedValues), by_group_and_metric);
	for (size_t i = 0; i < all.agreements.n; i++) {
		write_agreement(join, &all, &all.agreements.at[i]);
		map_release(&all.agreements.at[i].cautions);
		buf_release(&all.agreements.at[i].broken);
		free(all.agreements.at[i].offers.at);
		free(all.agreements.at[i].at_zero.at);
		free(all.agreements.at[i].values[BASELINE].at);
		free(all.agreements.at[i].values[CANDIDATE].at);
	}
	designs_release(&all.designs);
	free(all.is_shown.at);
	free(all.by.at);
	free(all.slots.at);
	free(all.group_rows.at);
	free(all.agreements.at);
	map_release(&all.group_keys);
	map_release(&all.agreement_keys);
	buf_release(&all.scratch);
}
