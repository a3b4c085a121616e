/* One side of one row, unpacked. */
#include <math.h>

#include "base/number.h"
#include "join.h"
#include "pack.h"
#include "records/comparison.h"
#include "stats/sort.h"
#include "stats/summary.h"

double half_number(const Half *half, size_t slot)
{
	double value;
	return number_parse(half->values[slot], &value) ? value : NAN;
}

Str half_text(const Half *half, size_t slot)
{
	return json_bare(half->values[slot]);
}

static Str slot_json(const char *packed, size_t wanted)
{
	Unpacker unpacker = unpack_begin(packed);
	size_t slot;
	for (Str json; unpack_slot(&unpacker, &slot, &json);)
		if (slot == wanted)
			return json;
	return STR("");
}

static Str combine_repeats(Half *half, const char *newest, size_t slot, DupPolicy policy)
{
	Doubles values = {0};
	for (const char *packed = newest; packed; packed = unpack_begin(packed).earlier) {
		double value;
		if (number_parse(slot_json(packed, slot), &value))
			PUSH(values, value);
	}
	if (!values.n)
		return STR("");
	sort_doubles(values.at, values.n);
	Buf text = {0};
	number_format(&text, policy == DUP_MEAN ? mean_of(values.at, values.n)
	                                        : quantile_of_sorted(values.at, values.n,
	                                                             policy == DUP_MIN ? 0 : 0.5));
	Str json = arena_copy(&half->combined, buf_str(&text));
	buf_release(&text);
	free(values.at);
	return json;
}

/* A failure among the repeats must not be averaged away. */
static void keep_worst_status(Half *half, const char *newest)
{
	for (const char *packed = newest; packed; packed = unpack_begin(packed).earlier) {
		Str kept = half_text(half, SLOT_STATUS), json = slot_json(packed, SLOT_STATUS),
		    word = json_bare(json);
		if (status_parse(kept) == STATUS_FAILED || !status_is_lost(STR("ok"), word))
			continue;
		/* Of "done" and "OOM" nothing tells which is the bad one. */
		bool mixed = status_parse(kept) == STATUS_FOREIGN && status_parse(word) != STATUS_FAILED &&
		             !str_eq_nocase(kept, word);
		half->values[SLOT_STATUS] = mixed ? STR("\"mixed\"") : json;
		half->values[SLOT_REASON] = slot_json(packed, SLOT_REASON);
	}
}

void half_load(Half *half, const Join *join, const char *packed)
{
	if (!half->values)
		half->values = xcalloc(join->slot_count, sizeof *half->values);
	for (size_t slot = 0; slot < join->slot_count; slot++)
		half->values[slot].n = 0;
	half->present = packed != NULL;
	if (!packed)
		return;
	Unpacker unpacker = unpack_begin(packed);
	size_t slot;
	for (Str json; unpack_slot(&unpacker, &slot, &json);)
		half->values[slot] = json;
	if (!unpacker.earlier)
		return;
	arena_release(&half->combined);
	keep_worst_status(half, packed);
	for (size_t i = 0; i < join->metrics.n; i++) {
		slot = join->metrics.at[i].slot;
		half->values[slot] = combine_repeats(half, packed, slot, (DupPolicy)join->options->dup);
	}
}

void half_release(Half *half)
{
	free(half->values);
	arena_release(&half->combined);
}
