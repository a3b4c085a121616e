/* Writes a comparison for each row and metric. */
#include <math.h>

#include "io/quote.h"
#include "pairing.h"
#include "records/setup.h"
#include "records/write.h"

typedef struct {
	Str *names;        /* for each slot of the key or carried, "name": ready to write */
	Str *metric_names; /* as JSON */
	size_t mixed_setups;
	Buf setup, scratch;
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

/* NULL if the two sides were measured alike. */
static const char *note_on_setup(JoinWriter *writer, const Pairing *pairing, size_t metric)
{
	Str before = pairing->sides[BASELINE].values[SLOT_SETUP],
	    after = pairing->sides[CANDIDATE].values[SLOT_SETUP];
	writer->setup.n = 0;
	if (!before.n || !setup_describe_difference(&writer->setup, before, after,
	                                            str(pairing->join->metrics.at[metric].name)))
		return NULL;
	const char *note = buf_str(&writer->setup).p;
	if (!writer->mixed_setups++)
		warn("%s: %s; they may measure different things",
		     key_describe(&pairing->join->spec, pairing->key), note);
	return note;
}

static double *delta_sum(JoinWriter *writer, const Pairing *pairing, size_t metric)
{
	const Join *join = pairing->join;
	writer->scratch.n = 0;
	buf_printf(&writer->scratch, "%zu ", metric);
	size_t arm_slot = join_slot_of(join, "arm");
	if (arm_slot != NOT_FOUND)
		add_pairing_value(&writer->scratch, pairing, arm_slot);
	size_t number = map_intern(&writer->delta_keys, buf_str(&writer->scratch));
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

static void put_explanation(Buf *out, double delta, double sum)
{
	put_number(out, "delta", delta);
	put_number(out, "share_pct", delta == 0 ? 0 : fabs(delta) / sum * 100);
}

static inline void put_slot(Buf *out, const char *name, const RowSide *side, size_t slot)
{
	if (side->values[slot].n)
		put_json(out, name, side->values[slot]);
}

static void write_comparison(JoinWriter *writer, Pairing *pairing, size_t metric)
{
	Comparison c;
	pairing_compare(pairing, metric, &c);
	c.metric_json = writer->metric_names[metric];
	Buf *out = record_begin();
	put_row_fields(out, writer, pairing);
	const char *note = put_comparison(out, &c);
	if (pairing->join->options->explain)
		put_explanation(out, c.candidate - c.baseline, *delta_sum(writer, pairing, metric));
	put_slot(out, "baseline_status", &pairing->sides[BASELINE], SLOT_STATUS);
	put_slot(out, "candidate_status", &pairing->sides[CANDIDATE], SLOT_STATUS);
	put_slot(out, "candidate_reason", &pairing->sides[CANDIDATE], SLOT_REASON);
	put_flaws(out, &c.stated);
	const char *setup = note_on_setup(writer, pairing, metric);
	if (setup) {
		put_string(out, "setup_differs", setup);
		note = setup;
	}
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

void write_comparisons(const Join *join)
{
	JoinWriter writer = prepare_writer(join);
	if (join->options->explain)
		each_pairing(join, sum_deltas, &writer);
	each_pairing(join, write_row, &writer);
	if (writer.mixed_setups > 1)
		warn("%zu comparisons mix setups; see their notes", writer.mixed_setups);
	buf_release(&writer.setup);
	buf_release(&writer.scratch);
	map_release(&writer.delta_keys);
	free(writer.deltas.at);
}
