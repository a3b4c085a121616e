/* Writes a comparison for each row and metric. */
#include <math.h>

#include "io/quote.h"
#include "join.h"
#include "records/comparison.h"
#include "records/write.h"

enum { LOOK_AHEAD = 4 };

typedef struct {
	const Join *join;
	Half halves[SIDES];
	Str *names;              /* for each slot of the key or carried, "name": ready to write */
	Comparison *comparisons; /* for each metric, what does not change from row to row */
	size_t mixed_sources;
} Writer;

/* A field of the input must not pass for one of the comparison's own. */
static Str member_name(const char *name)
{
	Buf member = {0};
	put_name(&member,
	         str(str_among(str(name), COMPARISON_FIELDS) ? keepf("input_%s", name) : name));
	return str(buf_keep(&member));
}

static Writer prepare_writer(const Join *join)
{
	Writer writer = {.join = join,
	                 .names = keep_alloc(join->slot_count * sizeof(Str)),
	                 .comparisons = keep_alloc(join->metrics.n * sizeof(Comparison))};
	for (size_t i = 0; i < join->spec.parts.n; i++)
		writer.names[SLOT_KEY + i] = member_name(join->spec.parts.at[i]);
	for (size_t i = 0; i < join->carried.n; i++)
		writer.names[join->carried.at[i].slot] = member_name(join->carried.at[i].name);
	for (size_t i = 0; i < join->metrics.n; i++) {
		const Metric *metric = &join->metrics.at[i];
		Buf name = {0};
		quote_json(&name, str(metric->unit));
		Better better = metric_better(str(metric->unit));
		writer.comparisons[i] =
		    (Comparison){.metric_json = str(buf_keep(&name)),
		                 .better = better ? better : metric_better(str(metric->name[CANDIDATE]))};
	}
	return writer;
}

static void put_row_fields(Buf *out, const Writer *writer, Str key)
{
	const Half *halves = writer->halves, *owner = &halves[!halves[BASELINE].present];
	while (key.n) {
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
	for (size_t i = 0; i < writer->join->carried.n; i++) {
		size_t slot = writer->join->carried.at[i].slot;
		Str json = halves[!halves[BASELINE].values[slot].n].values[slot];
		put_members(out, writer->names[slot]);
		buf_add(out, json.n ? json : STR("null"));
	}
}

static const char *note_on_absence(const Writer *writer, const Comparison *c)
{
	if (c->match != MATCH_BOTH)
		return NULL;
	if (isnan(c->baseline))
		return isnan(c->candidate) ? "neither side has a value" : "the baseline has no value";
	return isnan(c->candidate) && !writer->halves[CANDIDATE].values[SLOT_REASON].n
	           ? "the candidate has no value"
	           : NULL;
}

static inline void put_slot(Buf *out, const char *name, const Half *half, size_t slot)
{
	if (half->values[slot].n)
		put_json(out, name, half->values[slot]);
}

static void write_comparison(Writer *writer, Str key, size_t which)
{
	const Metric *metric = &writer->join->metrics.at[which];
	const Half *baseline = &writer->halves[BASELINE], *candidate = &writer->halves[CANDIDATE];
	Comparison *c = &writer->comparisons[which];
	c->baseline_json = baseline->values[metric->slot];
	c->candidate_json = candidate->values[metric->slot];
	c->baseline = half_number(baseline, metric->slot);
	c->candidate = half_number(candidate, metric->slot);
	c->match = !candidate->present  ? MATCH_BASELINE_ONLY
	           : !baseline->present ? MATCH_CANDIDATE_ONLY
	                                : MATCH_BOTH;

	Buf *out = record_begin();
	put_row_fields(out, writer, key);
	const char *note = put_comparison(out, c);
	put_slot(out, "baseline_status", baseline, SLOT_STATUS);
	put_slot(out, "candidate_status", candidate, SLOT_STATUS);
	put_slot(out, "candidate_reason", candidate, SLOT_REASON);
	Str before = half_text(baseline, metric->source_slot),
	    after = half_text(candidate, metric->source_slot);
	if (before.n && after.n && !str_eq(before, after)) {
		note = keepf("%s_source differs: %.*s against %.*s", metric->unit, STR_ARG(before),
		             STR_ARG(after));
		if (!writer->mixed_sources++)
			warn("%s: %s; they measure different things", key_describe(&writer->join->spec, key),
			     note);
	}
	if (note || (note = note_on_absence(writer, c)))
		put_string(out, "note", note);
	record_end();
}

/* A metric that nobody named and neither side has is not worth a record, but every row gets one. */
static void write_row(Writer *writer, Str key)
{
	const Join *join = writer->join;
	bool any = false;
	for (size_t i = 0; i < join->metrics.n; i++) {
		size_t slot = join->metrics.at[i].slot;
		if (join->options->metrics.n || writer->halves[BASELINE].values[slot].n ||
		    writer->halves[CANDIDATE].values[slot].n) {
			write_comparison(writer, key, i);
			any = true;
		}
	}
	if (!any)
		write_comparison(writer, key, 0);
}

void write_comparisons(const Join *join)
{
	Writer writer = prepare_writer(join);
	for (size_t row = 0; row < join->rows.n; row++) {
		/* The candidate's records lie in their own order, all over memory. */
		if (row + LOOK_AHEAD < join->rows.n)
			__builtin_prefetch(join->rows.at[row + LOOK_AHEAD].packed[CANDIDATE]);
		for (Side side = BASELINE; side < SIDES; side++)
			half_load(&writer.halves[side], join, join->rows.at[row].packed[side]);
		write_row(&writer, join->keys.keys.at[row]);
	}
	if (writer.mixed_sources > 1)
		warn("%zu comparisons mix sources; see their notes", writer.mixed_sources);
	for (Side side = BASELINE; side < SIDES; side++)
		half_release(&writer.halves[side]);
}
