/* Writes a comparison for each row and metric. */
#include <math.h>

#include "io/quote.h"
#include "ndjson/write.h"
#include "pairing.h"

typedef struct {
	Str *names;        /* for each slot of the key or carried, "name": ready to write */
	Str *metric_names; /* as JSON */
	Buf scratch;
	Map delta_keys; /* with --explain: each arm and metric, */
	Doubles deltas; /* and the sum of its absolute deltas */
} JoinWriter;

/* A field of the input must not pass for one of the comparison's own. */
static Str member_name(const Join *join, const char *name)
{
	bool clashes = is_comparison_field(str(name)) ||
	               (join->options->explain && is_one_of(str(name), WORDS("delta", "share_pct")));
	Buf member = {0};
	put_name(&member, str(clashes ? displaced_name(str(name)) : name));
	return str(buf_keep(&member));
}

static JoinWriter prepare_writer(const Join *join)
{
	JoinWriter writer = {.names = keep_alloc(join->first_metric_slot * sizeof(Str)),
	                     .metric_names = keep_alloc(join->metrics.n * sizeof(Str))};
	for (size_t i = 0; i < join->spec.parts.n; i++)
		writer.names[SLOT_KEY + i] = member_name(join, join->spec.parts.at[i]);
	for (size_t i = 0; i < join->carried.n; i++)
		writer.names[join->carried.at[i].slot] = member_name(join, join->carried.at[i].name);
	for (size_t i = 0; i < join->metrics.n; i++) {
		Buf name = {0};
		quote_json(&name, str(join->metrics.at[i].name));
		writer.metric_names[i] = str(buf_keep(&name));
	}
	return writer;
}

static void put_row_fields(Buf *out, const JoinWriter *writer, const Pairing *pairing)
{
	const RowSide *owner = &pairing->sides[pairing->sides[BASELINE].present ? BASELINE : CANDIDATE];
	for (Str key = pairing->key; key.n;) {
		size_t part;
		Str text = key_next(&key, &part), written = owner->values[SLOT_KEY + part];
		put_members(out, writer->names[SLOT_KEY + part]);
		if (written.n) {
			buf_add(out, written);
		} else {
			buf_char(out, '"');
			buf_add(out, text);
			buf_char(out, '"');
		}
	}
	for (size_t i = 0; i < pairing->join->carried.n; i++) {
		size_t slot = pairing->join->carried.at[i].slot;
		put_members(out, writer->names[slot]);
		add_pairing_value(out, pairing, slot);
	}
}

static const char *note_on_absence(const Pairing *pairing, const Comparison *c)
{
	if (c->match != MATCH_BOTH)
		return NULL;
	if (isnan(c->baseline))
		return isnan(c->candidate) ? "neither side has a value" : "the baseline has no value";
	return isnan(c->candidate) && !pairing->sides[CANDIDATE].values[SLOT_REASON].n
	           ? "the candidate has no value"
	           : NULL;
}

static double *delta_sum(JoinWriter *writer, const Pairing *pairing, size_t metric)
{
	const Join *join = pairing->join;
	writer->scratch.n = 0;
	size_t arm_slot = join_slot_of(join, join->arms.field);
	if (arm_slot != NOT_FOUND)
		add_pairing_value(&writer->scratch, pairing, arm_slot);
	size_t number = map_intern_under(&writer->delta_keys, metric, buf_str(&writer->scratch));
	if (number == writer->deltas.n)
		PUSH(writer->deltas, 0);
	return &writer->deltas.at[number];
}

static void sum_deltas(Pairing *pairing, void *writer)
{
	for (size_t i = 0; i < pairing->metrics.n; i++) {
		Comparison c;
		pairing_compare(pairing, pairing->metrics.at[i], &c);
		if (!isnan(c.candidate - c.baseline))
			*delta_sum(writer, pairing, pairing->metrics.at[i]) += fabs(c.candidate - c.baseline);
	}
}

static PairSide side_of(const RowSide *side)
{
	return (PairSide){.present = side->present,
	                  .has_only_nulls = side->values[SLOT_ALL_NULL].n > 0,
	                  .status = side->values[SLOT_STATUS],
	                  .reason = side->values[SLOT_REASON],
	                  .cautions = side->values[SLOT_CAUTIONS],
	                  .setup = side->values[SLOT_SETUP]};
}

static void write_comparison(JoinWriter *writer, Pairing *pairing, size_t metric)
{
	Comparison c;
	pairing_compare(pairing, metric, &c);
	c.metric_json = writer->metric_names[metric];
	Buf *out = record_begin();
	put_row_fields(out, writer, pairing);
	const char *column = join_column_of(pairing->join, metric);
	if (column)
		put_string(out, "simulator", column);
	const char *note = put_comparison(out, &c);
	if (pairing->join->options->explain) {
		double delta = c.candidate - c.baseline, sum = *delta_sum(writer, pairing, metric);
		put_number(out, "delta", delta);
		put_number(out, "share_pct", delta == 0 ? 0 : fabs(delta) / sum * 100);
	}
	const char *setup = put_pair_doubts(
	    out,
	    &(Pair){.metric = str(pairing->join->metrics.at[metric].name),
	            .sides = {side_of(&pairing->sides[BASELINE]), side_of(&pairing->sides[CANDIDATE])},
	            .flaws = c.stated,
	            .cautions = &pairing->join->cautions});
	if (setup)
		note = setup;
	if (!note)
		note = note_on_absence(pairing, &c);
	if (note)
		put_string(out, "note", note);
	record_end();
}

static void write_row(Pairing *pairing, void *writer)
{
	for (size_t i = 0; i < pairing->metrics.n; i++)
		write_comparison(writer, pairing, pairing->metrics.at[i]);
}

static void find_differing_numbers(Pairing *pairing, void *context)
{
	Join *join = context;
	const RowSide *baseline = &pairing->sides[BASELINE];
	for (size_t i = 0; i < baseline->filled.n && pairing->sides[CANDIDATE].present; i++) {
		if (baseline->filled.at[i] < join->first_metric_slot)
			continue;
		size_t number = baseline->filled.at[i] - join->first_metric_slot;
		JoinedMetric *metric = &join->metrics.at[number];
		if (metric->is_compared || !metric->seen[CANDIDATE])
			continue;
		Comparison c;
		pairing_compare(pairing, number, &c);
		metric->is_compared = c.baseline != c.candidate;
	}
}

static bool has_unknown_numbers(const Join *join)
{
	for (size_t i = 0; i < join->metrics.n; i++)
		if (!join->metrics.at[i].is_compared)
			return true;
	return false;
}

void write_comparisons(Join *join)
{
	if (has_unknown_numbers(join))
		each_pairing(join, find_differing_numbers, join);
	JoinWriter writer = prepare_writer(join);
	if (join->options->explain)
		each_pairing(join, sum_deltas, &writer);
	each_pairing(join, write_row, &writer);
	buf_release(&writer.scratch);
	map_release(&writer.delta_keys);
	free(writer.deltas.at);
}
