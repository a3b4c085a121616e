#include "pairing.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "pack.h"
#include "stats/sort.h"

enum { LOOK_AHEAD = 4 };

static double number_in(Str json)
{
	double value;
	return number_parse(json, &value) ? value : NAN;
}

static inline void fill(RowSide *side, size_t slot, Str json)
{
	if (!side->values[slot].n)
		PUSH(side->filled, slot);
	side->values[slot] = json;
}

/* A failure among the repeats must not be averaged away. */
static void merge_status(RowSide *side, const char *packed)
{
	Str kept = json_bare(side->values[SLOT_STATUS]), json = slot_json(packed, SLOT_STATUS);
	Str both = status_of_both(kept, json_bare(json));
	if (both.p == kept.p)
		return;
	fill(side, SLOT_STATUS, both.p == json_bare(json).p ? json : str(keepf("\"%s\"", both.p)));
	fill(side, SLOT_REASON, slot_json(packed, SLOT_REASON));
}

static void add_repeat(RowSide *side, const Join *join, const char *packed)
{
	Status status = status_parse(json_bare(slot_json(packed, SLOT_STATUS)));
	merge_status(side, packed);
	side->repeats++;
	if (status_voids_values(status) && status != STATUS_SKIPPED)
		side->failed++;
	else
		side->usable++;
	Unpacker unpacker = unpack_begin(packed);
	size_t slot;
	for (Str json; unpack_slot(&unpacker, &slot, &json);) {
		if (slot < join->first_metric_slot)
			continue;
		fill(side, slot, json);
		if (!status_voids_values(status))
			PUSH(side->repeated[slot - join->first_metric_slot], number_in(json));
	}
}

static void unpack_side(RowSide *side, const Join *join, const char *packed)
{
	for (size_t i = 0; i < side->filled.n; i++) {
		size_t slot = side->filled.at[i];
		side->values[slot].n = 0;
		if (side->repeats && slot >= join->first_metric_slot)
			side->repeated[slot - join->first_metric_slot].n = 0;
	}
	side->filled.n = side->repeats = side->failed = side->usable = 0;
	side->present = packed != NULL;
	if (!packed)
		return;
	Unpacker unpacker = unpack_begin(packed);
	size_t slot;
	for (Str json; unpack_slot(&unpacker, &slot, &json);)
		fill(side, slot, json);
	for (const char *repeat = packed; unpacker.earlier && repeat;
	     repeat = unpack_begin(repeat).earlier)
		add_repeat(side, join, repeat);
}

/* A row that has none is still missed when it goes, by its unknown numbers. */
static bool has_compared_baseline(const Pairing *pairing)
{
	const Join *join = pairing->join;
	const Sizes *filled = &pairing->sides[BASELINE].filled;
	for (const size_t *slot = filled->at; slot < END(*filled); slot++)
		if (*slot >= join->first_metric_slot &&
		    join->metrics.at[*slot - join->first_metric_slot].is_compared)
			return true;
	return false;
}

/* A metric that nobody named and neither side has is not worth a record, but every row gets one. */
static void list_metrics(Pairing *pairing)
{
	const Join *join = pairing->join;
	Sizes *metrics = &pairing->metrics;
	metrics->n = 0;
	for (size_t i = 0; i < join->wanted[BASELINE].n; i++)
		PUSH(*metrics, i);
	if (metrics->n)
		return;
	bool is_gone_unseen = !pairing->sides[CANDIDATE].present && !has_compared_baseline(pairing);
	for (Side side = BASELINE; side < SIDES; side++) {
		const Sizes *filled = &pairing->sides[side].filled;
		for (size_t i = 0; i < filled->n; i++) {
			size_t slot = filled->at[i];
			if (slot >= join->first_metric_slot &&
			    (join->metrics.at[slot - join->first_metric_slot].is_compared || is_gone_unseen) &&
			    (side == BASELINE || !pairing->sides[BASELINE].values[slot].n))
				PUSH(*metrics, slot - join->first_metric_slot);
		}
	}
	/* The row's nulls or its status must be heard of, even beside a number that is unknown. */
	bool has_known = false;
	for (size_t i = 0; i < metrics->n; i++)
		has_known |= join->found[BASELINE].is_known.at[metrics->at[i]];
	for (size_t i = 0; !has_known && i < join->metrics.n; i++)
		if ((has_known = join->found[BASELINE].is_known.at[i] && !join->metrics.at[i].is_lone))
			PUSH(*metrics, i);
	if (metrics->n > 1)
		qsort(metrics->at, metrics->n, sizeof(size_t), by_size);
}

/* `arm` is NULL unless the row is to be given one. */
static void visit_row(Pairing *pairing, size_t row, const char *candidate, const char *arm)
{
	const Join *join = pairing->join;
	pairing->key = join->keys.keys.at[row];
	unpack_side(&pairing->sides[BASELINE], join, join->rows.at[row].packed[BASELINE]);
	unpack_side(&pairing->sides[CANDIDATE], join, candidate);
	if (arm)
		fill(&pairing->sides[CANDIDATE], join->arms.slot, str(arm));
	list_metrics(pairing);
	pairing->visit(pairing, pairing->context);
}

/* Arms that share no row only label the rows, and then none is missing from another. */
static bool every_arm_is_expected(const Join *join)
{
	const CandidateArms *arms = &join->arms;
	bool share_a_row = arms->json.n == 1;
	for (size_t i = 1; i < arms->rows.n; i++)
		share_a_row |= arms->rows.at[i].row == arms->rows.at[i - 1].row;
	return share_a_row && arms_form_grid(join->rows.n, arms->json.n, arms->rows.n);
}

static void walk_arms(Pairing *pairing, const Join *join)
{
	const ArmRow *next = join->arms.rows.at, *end = next + join->arms.rows.n;
	bool grid = every_arm_is_expected(join);
	for (size_t row = 0; row < join->rows.n; row++) {
		bool fill_gaps = grid && join->rows.at[row].packed[BASELINE];
		if (!fill_gaps && (next == end || next->row != row))
			visit_row(pairing, row, NULL, NULL);
		for (size_t arm = 0; fill_gaps && arm < join->arms.json.n; arm++) {
			bool present = next < end && next->row == row && next->arm == arm;
			visit_row(pairing, row, present ? next++->packed : NULL, join->arms.json.at[arm]);
		}
		for (; next < end && next->row == row; next++)
			visit_row(pairing, row, next->packed, NULL);
	}
}

static void walk_rows(Pairing *pairing, const Join *join)
{
	for (size_t row = 0; row < join->rows.n; row++) {
		/* The candidate's records lie in their own order, all over memory. */
		if (row + LOOK_AHEAD < join->rows.n)
			__builtin_prefetch(join->rows.at[row + LOOK_AHEAD].packed[CANDIDATE]);
		visit_row(pairing, row, join->rows.at[row].packed[CANDIDATE], NULL);
	}
}

void each_pairing(const Join *join, void (*visit)(Pairing *pairing, void *context), void *context)
{
	Pairing pairing = {.join = join, .visit = visit, .context = context};
	for (RowSide *side = pairing.sides; side < pairing.sides + SIDES; side++) {
		side->values = xcalloc(join->first_metric_slot + join->metrics.n, sizeof *side->values);
		side->repeated = xcalloc(join->metrics.n, sizeof *side->repeated);
	}
	if (join->arms.apart)
		walk_arms(&pairing, join);
	else
		walk_rows(&pairing, join);
	for (RowSide *side = pairing.sides; side < pairing.sides + SIDES; side++) {
		for (size_t i = 0; i < join->metrics.n; i++)
			free(side->repeated[i].at);
		free(side->repeated);
		free(side->values);
		free(side->filled.at);
	}
	free(pairing.metrics.at);
}

void add_pairing_value(Buf *out, const Pairing *pairing, size_t slot)
{
	Str json = pairing->sides[BASELINE].values[slot];
	bool in_key = slot < SLOT_KEY + pairing->join->spec.parts.n;
	if (in_key ? !pairing->sides[BASELINE].present : !json.n)
		json = pairing->sides[CANDIDATE].values[slot];
	for (Str key = pairing->key; in_key && key.n && !json.n;) {
		size_t part;
		Str text = key_next(&key, &part);
		if (SLOT_KEY + part == slot) {
			buf_printf(out, "\"%.*s\"", STR_ARG(text));
			return;
		}
	}
	buf_add(out, json.n ? json : STR("null"));
}

static double resolve(const Doubles *sorted, DupPolicy policy, const JoinedMetric *metric,
                      Better better)
{
	if (policy == DUP_BEST && better != BETTER_LOWER && better != BETTER_HIGHER)
		die("--dup best: nothing says whether a lower or a higher \"%s\" is better; pass --better, "
		    "or another --dup",
		    metric->name);
	if (policy == DUP_MEAN)
		return mean_of(sorted->at, sorted->n);
	if (policy == DUP_MEDIAN)
		return quantile_of_sorted(sorted->at, sorted->n, 0.5);
	bool least = policy == DUP_MIN || (policy == DUP_BEST && better == BETTER_LOWER);
	return least ? sorted->at[0] : LAST(*sorted);
}

/* Resolves the repeats of both sides, and counts what the one value a side no longer shows. */
static void merge_repeats(Pairing *pairing, size_t which, Comparison *c)
{
	static const Flaw invalid[SIDES] = {FLAW_INVALID_BASELINE, FLAW_INVALID_CANDIDATE};
	const JoinedMetric *metric = &pairing->join->metrics.at[which];
	MetricRange range = metric_range(str(metric->name));
	double *values[SIDES] = {&c->baseline, &c->candidate}, least_baseline = NAN;
	Str *texts[SIDES] = {&c->baseline_json, &c->candidate_json};
	Coverage coverage[SIDES] = {{1, 0}, {1, 0}};
	DupPolicy policy = (DupPolicy)pairing->join->options->dup;
	if (policy == DUP_BEST && !pairing->join->found[BASELINE].is_known.at[which])
		policy = DUP_MEDIAN;
	for (Side side = BASELINE; side < SIDES; side++) {
		Doubles *repeated = &pairing->sides[side].repeated[which];
		double least = *values[side];
		if (pairing->sides[side].repeats) {
			sort_doubles(repeated->at, repeated->n);
			for (size_t i = 0; i < repeated->n; i++)
				if (!is_measurement(range, repeated->at[i], least_baseline))
					c->stated.count[invalid[side]]++;
			coverage[side] = (Coverage){repeated->n, pairing->sides[side].usable - repeated->n};
			least = repeated->n ? repeated->at[0] : NAN;
			*values[side] = repeated->n ? resolve(repeated, policy, metric, c->better) : NAN;
			texts[side]->n = 0;
		}
		least_baseline = least;
	}
	c->stated.count[FLAW_FAILED_BASELINE] = pairing->sides[BASELINE].failed;
	if (!isnan(c->baseline) && !isnan(c->candidate))
		add_coverage_flaws(&c->stated, coverage[BASELINE], coverage[CANDIDATE]);
}

static Better direction_of(const Pairing *pairing, const JoinedMetric *metric)
{
	Str before = pairing->sides[BASELINE].values[SLOT_DIRECTIONS],
	    after = pairing->sides[CANDIDATE].values[SLOT_DIRECTIONS];
	if (!before.n && !after.n)
		return metric->better;
	Str name = str(metric->name);
	Better better = pair_direction(stated_better(before, name), stated_better(after, name), name);
	return better ? better : metric->better;
}

/* By how much a count of one side is more than the other's, which may lack it. */
static size_t excess(const RowSide *side, const RowSide *other, size_t slot)
{
	double more = number_in(side->values[slot]) - fmax(number_in(other->values[slot]), 0);
	return more > 0 ? (size_t)fmin(more, UINT32_MAX) : 0;
}

/* One row may break as another is mended, which the counts do not show. */
static size_t newly_broken(const RowSide *baseline, const RowSide *candidate)
{
	size_t count = 0;
	Str rows = candidate->values[SLOT_BROKEN], before = baseline->values[SLOT_BROKEN];
	for (Str row; str_starts(candidate->values[SLOT_BROKEN], "[") && array_next(&rows, &row);)
		count += before.n && memmem(before.p, before.n, row.p, row.n) ? 0 : 1;
	return count;
}

void pairing_compare(Pairing *pairing, size_t metric, Comparison *c)
{
	const RowSide *baseline = &pairing->sides[BASELINE], *candidate = &pairing->sides[CANDIDATE];
	size_t slot = pairing->join->first_metric_slot + metric;
	c->better = direction_of(pairing, &pairing->join->metrics.at[metric]);
	c->baseline_json = baseline->values[slot];
	c->candidate_json = candidate->values[slot];
	c->baseline = number_in(c->baseline_json);
	c->candidate = number_in(c->candidate_json);
	c->match = match_of(baseline->present, candidate->present);
	c->stated = (Flaws){0};
	if (baseline->repeats || candidate->repeats)
		merge_repeats(pairing, metric, c);
	/* A total over fewer parts is smaller for that reason alone. */
	if (baseline->values[SLOT_PARTS].n && candidate->values[SLOT_PARTS].n) {
		size_t failed = excess(candidate, baseline, SLOT_FAILED),
		       lost = excess(baseline, candidate, SLOT_PARTS);
		/* A figure that a 0 has made null on both sides must not pass for unchanged. */
		size_t invalid = excess(candidate, baseline, SLOT_INVALID);
		if (isnan(c->candidate) && number_in(candidate->values[SLOT_INVALID]) > 0)
			invalid = size_max(invalid, 1);
		c->stated.count[FLAW_FAILED_CANDIDATE] +=
		    failed || invalid ? failed : newly_broken(baseline, candidate);
		c->stated.count[FLAW_INVALID_CANDIDATE] += invalid;
		c->stated.count[FLAW_MISSING_TESTS] = lost - size_min(lost, failed);
	}
}
