/* Fills the joined table. */
#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "base/span.h"
#include "join.h"
#include "pack.h"
#include "records/outcome.h"
#include "records/setup.h"

/* A field of the current shape that goes into a slot. */
typedef struct {
	const Field *field;
	size_t slot;
	const char *unit; /* for a metric, the name whose unit it must have; else NULL */
	bool converted, is_known;
} Take;

/* A record whose row is yet to be found: keys are looked up in batches. */
typedef struct {
	Place place;
	size_t arm;
	Buf key, slots;
} Waiting;

typedef struct {
	Join *join;
	Side side;
	MetricSet *metrics;
	VEC(Take) takes;
	OutcomeReader outcome;
	SetupReader setup;
	KeySpec arm_key;
	Buf packed, number;
	Waiting waiting[MAP_BATCH];
	size_t waiting_count, repeats;
} Loader;

static void take(Loader *loader, const Field *field, size_t slot)
{
	if (field)
		PUSH(loader->takes, (Take){.field = field, .slot = slot});
}

static void take_metric(Loader *loader, const MetricField *found)
{
	Join *join = loader->join;
	JoinedMetric *metric = &join->metrics.at[found->number];
	if (!metric->seen[BASELINE] && loader->side == BASELINE)
		metric->name = loader->metrics->names.at[found->number];
	metric->seen[loader->side] = true;
	bool is_known = loader->metrics->is_known.at[found->number];
	metric->is_compared |= is_known;
	if (!metric->better)
		metric->better = metric_better(str(metric->name));
	if (!metric->better)
		metric->better = metric_better(found->field->name);
	if (metric->seen[BASELINE])
		PUSH(loader->takes,
		     (Take){found->field, join->first_metric_slot + found->number, metric->name,
		            metric_convert(1, found->field->name, str(metric->name)) != 1, is_known});
}

static void plan_shape(Loader *loader, const Record *record)
{
	Join *join = loader->join;
	loader->takes.n = 0;
	take(loader, record_get(record, "directions"), SLOT_DIRECTIONS);
	take(loader, record_get(record, "cautions"), SLOT_CAUTIONS);
	take(loader, record_get(record, "n_parts"), SLOT_PARTS);
	take(loader, record_get(record, "failed_candidate"), SLOT_FAILED);
	take(loader, record_get(record, "invalid_candidate"), SLOT_INVALID);
	take(loader, record_get(record, "broken_rows"), SLOT_BROKEN);
	for (size_t i = 0; i < join->carried.n; i++)
		if (join->carried.at[i].from[loader->side])
			take(loader, record_get(record, join->carried.at[i].field), join->carried.at[i].slot);
	for (size_t i = join->metrics.n; i < loader->metrics->names.n; i++)
		PUSH(join->metrics, (JoinedMetric){.name = loader->metrics->names.at[i]});
	for (size_t i = 0; i < loader->metrics->present.n; i++)
		take_metric(loader, &loader->metrics->present.at[i]);
}

/* A number keeps its digits; a whole one is not even parsed until it is needed. */
static Str metric_json(Loader *loader, const Record *record, const Take *metric)
{
	enum { SURELY_FINITE_DIGITS = 300 };
	Str json = metric->field->json;
	bool plain = metric->field->type == VALUE_NUMBER && json.n < SURELY_FINITE_DIGITS &&
	             span_digits(json.p + 1) == str_end(json);
	if (plain && !metric->converted)
		return json;
	double value =
	    metric->is_known ? field_number(record, metric->field) : field_number_or_nan(metric->field);
	if (metric->field->type == VALUE_NUMBER && !metric->converted)
		return json;
	if (!isnan(value))
		value = metric_convert(value, metric->field->name, str(metric->unit));
	loader->number.n = 0;
	if (isfinite(value))
		number_format(&loader->number, value);
	return buf_str(&loader->number);
}

/* The key itself has the text of plain strings; other values must be kept as they were written. */
static void pack_identity(Buf *out, const KeySpec *spec)
{
	for (size_t i = 0; i < spec->present.n; i++) {
		const Field *field = spec->present.at[i].field;
		if (field->type != VALUE_NULL &&
		    (field->type != VALUE_STRING || field->escaped || !key_keeps_text(field_bare(field))))
			pack_slot(out, SLOT_KEY + spec->present.at[i].part, field->json);
	}
}

static bool has_only_nulls(const MetricSet *metrics)
{
	bool has_metric = false;
	for (size_t i = 0; i < metrics->present.n; i++) {
		const Field *field = metrics->present.at[i].field;
		if (!metrics->is_known.at[metrics->present.at[i].number])
			continue;
		if (field->type == VALUE_NUMBER || !isnan(field_number_or_nan(field)))
			return false;
		has_metric = true;
	}
	return has_metric;
}

static const char **place_of(Loader *loader, size_t row, size_t arm)
{
	CandidateArms *arms = &loader->join->arms;
	if (arm == NOT_FOUND)
		return &loader->join->rows.at[row].packed[loader->side];
	size_t number = map_intern_pair(&arms->keys, row, arm);
	if (number == arms->rows.n)
		PUSH(arms->rows, (ArmRow){row, arm, NULL});
	return &arms->rows.at[number].packed;
}

/* A load or a duration before the results is read as one of them. So the first number in which two
 * rows differ may be a parameter, if it is whole and more follow. */
static const char *advice_on_parameter(const Join *join, Waiting *record, const char *earlier)
{
	Unpacker unpacker = {.next = buf_str(&record->slots).p};
	size_t slot = 0, part = 0;
	Str json = STR(""), next;
	while (unpack_slot(&unpacker, &slot, &json) &&
	       (slot < join->first_metric_slot || str_eq(json, slot_json(earlier, slot))))
		continue;
	if (!number_is_integer(json) || !unpack_slot(&unpacker, &part, &next) ||
	    part < join->first_metric_slot)
		return "";
	Buf key = {0};
	for (Str rest = buf_str(&record->key); rest.n;
	     buf_printf(&key, "%s,", join->spec.parts.at[part]))
		key_next(&rest, &part);
	const char *name = join->metrics.at[slot - join->first_metric_slot].name;
	return keepf("; if \"%s\" is a parameter, pass --on %s%s", name, buf_keep(&key), name);
}

static void store(Loader *loader, Waiting *record, size_t row)
{
	Join *join = loader->join;
	const char **place = place_of(loader, row, record->arm);
	if (*place && join->options->dup == DUP_ERROR) {
		/* A misspelt --on makes keys repeat, and is the better thing to hear of. */
		feed_require_all(&join->feeds[loader->side], join->options->on);
		die_at(record->place,
		       "the key (%s) is also on line %zu; widen it with --on, choose with --dup, or give "
		       "samples to abtest%s",
		       key_describe(&join->spec, buf_str(&record->key)), unpack_begin(*place).line,
		       advice_on_parameter(join, record, *place));
	}
	if (*place)
		loader->repeats++;
	if (*place && join->options->dup == DUP_FIRST)
		return;
	pack_begin(&loader->packed, record->place.line, join->options->dup == DUP_LAST ? NULL : *place);
	buf_add(&loader->packed, buf_str(&record->slots));
	*place = arena_copy(&join->memory, buf_str(&loader->packed)).p;
}

static void store_waiting(Loader *loader)
{
	Join *join = loader->join;
	Str keys[MAP_BATCH] = {0};
	size_t rows[MAP_BATCH], count = loader->waiting_count;
	for (size_t i = 0; i < count; i++)
		keys[i] = buf_str(&loader->waiting[i].key);
	map_intern_batch(&join->keys, keys, count, rows);
	for (size_t i = 0; i < count; i++) {
		if (rows[i] == join->rows.n)
			PUSH(join->rows, (JoinedRow){0});
		__builtin_prefetch(&join->rows.at[rows[i]]);
	}
	for (size_t i = 0; i < count; i++)
		store(loader, &loader->waiting[i], rows[i]);
	loader->waiting_count = 0;
}

static size_t arm_of(Loader *loader, const Record *record)
{
	CandidateArms *arms = &loader->join->arms;
	if (!arms->apart || loader->side == BASELINE)
		return NOT_FOUND;
	size_t arm = map_intern(&arms->names, key_of(&loader->arm_key, record));
	if (arm == arms->json.n)
		PUSH(arms->json, keep(field_json(record_get(record, arms->field))));
	return arm;
}

static void pack_takes(Buf *slots, Loader *loader, const Record *record)
{
	for (size_t i = 0; i < loader->takes.n; i++) {
		const Take *taken = &loader->takes.at[i];
		if (taken->field->type == VALUE_NULL)
			continue;
		Str json = taken->unit ? metric_json(loader, record, taken) : taken->field->json;
		if (json.n)
			pack_slot(slots, taken->slot, json);
	}
}

static void add_record(Loader *loader, const Record *record)
{
	if (metric_set_update(loader->metrics, record))
		plan_shape(loader, record);
	Waiting *next = &loader->waiting[loader->waiting_count++];
	next->place = record->place;
	next->arm = arm_of(loader, record);
	next->key.n = next->slots.n = 0;
	buf_add(&next->key, key_of(&loader->join->spec, record));
	if (!next->key.n)
		refuse_blank_record(record);
	pack_identity(&next->slots, &loader->join->spec);
	pack_takes(&next->slots, loader, record);
	RunOutcome outcome = outcome_of(&loader->outcome, record);
	if (outcome.status.n)
		pack_slot(&next->slots, SLOT_STATUS, outcome.status);
	else if (has_only_nulls(loader->metrics))
		pack_slot(&next->slots, SLOT_ALL_NULL, STR("true"));
	if (outcome.reason.n && loader->side == CANDIDATE)
		pack_slot(&next->slots, SLOT_REASON, outcome.reason);
	Str setup = setup_of(&loader->setup, record);
	if (setup.n)
		pack_slot(&next->slots, SLOT_SETUP, setup);
	if (loader->waiting_count == MAP_BATCH)
		store_waiting(loader);
}

static void load_side(Join *join, Side side)
{
	static const char *const resolutions[] = {
	    [DUP_FIRST] = "first",   [DUP_LAST] = "last",    [DUP_MIN] = "least", [DUP_MEAN] = "mean",
	    [DUP_MEDIAN] = "median", [DUP_MAX] = "greatest", [DUP_BEST] = "best"};
	Loader loader = {.join = join,
	                 .side = side,
	                 .metrics = &join->found[join->wanted[side].n ? side : BASELINE]};
	key_spec_add(&loader.arm_key, join->arms.field);
	for (const Record *record; (record = feed_next(&join->feeds[side]));)
		add_record(&loader, record);
	store_waiting(&loader);
	for (size_t i = 0; i < MAP_BATCH; i++) {
		buf_release(&loader.waiting[i].key);
		buf_release(&loader.waiting[i].slots);
	}
	if (loader.repeats)
		inform("%s: %zu repeated key%s; using the %s of each", feed_name(&join->feeds[side]),
		       loader.repeats, plural(loader.repeats), resolutions[join->options->dup]);
	free(loader.takes.at);
	setup_reader_release(&loader.setup);
	key_spec_release(&loader.arm_key);
	buf_release(&loader.packed);
	buf_release(&loader.number);
}

static int by_row_and_arm(const void *left, const void *right)
{
	const ArmRow *a = left, *b = right;
	return a->row != b->row ? compare_sizes(a->row, b->row) : compare_sizes(a->arm, b->arm);
}

void join_load(Join *join)
{
	for (Side side = BASELINE; side < SIDES; side++)
		load_side(join, side);
	if (join->arms.rows.n)
		qsort(join->arms.rows.at, join->arms.rows.n, sizeof(ArmRow), by_row_and_arm);
}
