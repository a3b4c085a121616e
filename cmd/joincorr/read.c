/* Chooses the key and the metrics, and fills the joined table. */
#include <math.h>

#include "base/number.h"
#include "base/span.h"
#include "join.h"
#include "pack.h"
#include "records/comparison.h"

enum { DECIDING_RECORDS = 1000 };

/* A field of the current shape that goes into a slot. */
typedef struct {
	const Field *field;
	size_t slot;
	const char *unit; /* for a metric, the name whose unit it must have; else NULL */
	bool converted;
} Take;

/* A record whose row is yet to be found: keys are looked up in batches. */
typedef struct {
	Place place;
	Buf key, slots;
} Waiting;

typedef struct {
	Join *join;
	Side side;
	uint64_t shape;
	VEC(Take) takes;
	Buf packed, number;
	Waiting waiting[MAP_BATCH];
	size_t waiting_count, repeats;
} Loader;

static const char *const side_names[] = {"baseline", "candidate"};

static void carry(Join *join, const char *name)
{
	Str rest = str(name);
	bool only_baseline = str_take(&rest, "baseline_"),
	     only_candidate = !only_baseline && str_take(&rest, "candidate_");
	bool taken =
	    key_spec_has(&join->spec, name) ||
	    is_one_of(str(name), WORDS("baseline_status", "candidate_status", "candidate_reason"));
	for (size_t i = 0; i < join->carried.n; i++)
		taken |= strcmp(join->carried.at[i].name, name) == 0;
	if (!taken)
		PUSH(join->carried,
		     (Carried){name, rest.p, join->slot_count++, {!only_candidate, !only_baseline}});
}

static void choose_default_key(Join *join, Strings *one_sided)
{
	bool shared = false;
	for (Words field = identity_fields(); *field; field++) {
		const char *name = *field;
		bool in_baseline = feed_saw(&join->feeds[BASELINE], name);
		if (in_baseline == feed_saw(&join->feeds[CANDIDATE], name)) {
			key_spec_add(&join->spec, name);
			shared |= in_baseline;
		} else {
			PUSH(*one_sided, name);
			inform("only the %s has \"%s\", so it is not part of the key", side_names[!in_baseline],
			       name);
		}
	}
	if (!shared && one_sided->n)
		die("the two sides have no identity field in common; name the key with --on");
}

static void add_metric(Join *join, Str baseline, Str candidate)
{
	for (size_t i = 0; i < join->metrics.n; i++)
		if (str_is(baseline, join->metrics.at[i].name[BASELINE]) &&
		    str_is(candidate, join->metrics.at[i].name[CANDIDATE]))
			return;
	if (!baseline.n || !candidate.n)
		usage_error("--metric takes a name, or BASELINE_NAME=CANDIDATE_NAME");
	PUSH(join->metrics, (Metric){.name = {keep(baseline), keep(candidate)},
	                             .slot = join->slot_count,
	                             .source_slot = join->slot_count + 1});
	join->slot_count += 2;
}

static void assign_slots(Join *join)
{
	const JoinOptions *options = join->options;
	Strings one_sided = {0};
	key_spec_add_all(&join->spec, options->on);
	if (!options->on.n)
		choose_default_key(join, &one_sided);
	join->slot_count = SLOT_KEY + join->spec.parts.n;
	for (size_t i = 0; i < one_sided.n; i++)
		carry(join, one_sided.at[i]);
	for (size_t i = 0; i < options->keep.n; i++)
		carry(join, options->keep.at[i]);
	for (size_t i = 0; i < options->metrics.n; i++) {
		Str candidate = str(options->metrics.at[i]), baseline = str_cut(&candidate, '=');
		add_metric(join, baseline, strchr(options->metrics.at[i], '=') ? candidate : baseline);
	}
	free(one_sided.at);
}

static void discover_metrics(Join *join, const Record *record)
{
	Buf name = {0};
	for (size_t i = 0; i < record->fields.n; i++) {
		name.n = 0;
		buf_add_lower(&name, str_trim(record->fields.at[i].name));
		bool is_new = metric_is_known(buf_str(&name)) && !key_spec_has(&join->spec, name.p);
		for (size_t m = 0; m < join->metrics.n && is_new; m++)
			is_new = !metric_same_quantity(buf_str(&name), str(join->metrics.at[m].name[BASELINE]));
		if (is_new)
			add_metric(join, str_trim(record->fields.at[i].name),
			           str_trim(record->fields.at[i].name));
	}
	buf_release(&name);
}

static void take(Loader *loader, const Field *field, size_t slot)
{
	if (field)
		PUSH(loader->takes, (Take){field, slot, NULL, false});
}

static void take_metric(Loader *loader, const Record *record, Metric *metric)
{
	const Field *field = record_find_metric(record, metric->name[loader->side]);
	if (!field)
		return;
	/* Values are compared in the unit that the baseline is written in. */
	if (!metric->seen[loader->side] && loader->side == BASELINE)
		metric->unit = keep(str_trim(field->name));
	metric->seen[loader->side] = true;
	const char *unit = metric->unit ? metric->unit : metric->name[BASELINE];
	PUSH(loader->takes,
	     (Take){field, metric->slot, unit, metric_convert(1, field->name, str(unit)) != 1});
	Buf source = {0};
	buf_printf(&source, "%s_source", metric->name[loader->side]);
	take(loader, record_find(record, buf_str(&source)), metric->source_slot);
	buf_release(&source);
}

static void plan_shape(Loader *loader, const Record *record)
{
	Join *join = loader->join;
	loader->shape = record->shape;
	loader->takes.n = 0;
	if (loader->side == BASELINE && !join->options->metrics.n)
		discover_metrics(join, record);
	take(loader, record_get(record, "status"), SLOT_STATUS);
	if (loader->side == CANDIDATE)
		take(loader, record_get(record, "reason"), SLOT_REASON);
	for (size_t i = 0; i < join->carried.n; i++)
		if (join->carried.at[i].from[loader->side])
			take(loader, record_get(record, join->carried.at[i].field), join->carried.at[i].slot);
	for (size_t i = 0; i < join->metrics.n; i++)
		take_metric(loader, record, &join->metrics.at[i]);
}

/* A number keeps its digits; a whole one is not even parsed until it is needed. */
static Str metric_json(Loader *loader, const Record *record, const Take *metric)
{
	Str json = metric->field->json;
	bool plain = metric->field->type == VALUE_NUMBER && json.n < 300 &&
	             span_digits(json.p + 1) == str_end(json);
	if (plain && !metric->converted)
		return json;
	double value = field_number(record, metric->field);
	if (metric->field->type == VALUE_NUMBER && !metric->converted)
		return json;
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

static void store(Loader *loader, Waiting *record, Row *row)
{
	Join *join = loader->join;
	const char **place = &row->packed[loader->side];
	if (*place && join->options->dup == DUP_ERROR)
		die_at(record->place,
		       "the key (%s) is also on line %zu; widen it with --on, choose with --dup, or give "
		       "samples to abtest",
		       key_describe(&join->spec, buf_str(&record->key)), unpack_begin(*place).line);
	loader->repeats += *place != NULL;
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
			PUSH(join->rows, (Row){0});
		__builtin_prefetch(&join->rows.at[rows[i]]);
	}
	for (size_t i = 0; i < count; i++)
		store(loader, &loader->waiting[i], &join->rows.at[rows[i]]);
	loader->waiting_count = 0;
}

static void add_record(Loader *loader, const Record *record)
{
	if (record->shape != loader->shape)
		plan_shape(loader, record);
	Waiting *next = &loader->waiting[loader->waiting_count++];
	next->place = record->place;
	next->key.n = next->slots.n = 0;
	buf_add(&next->key, key_of(&loader->join->spec, record));
	pack_identity(&next->slots, &loader->join->spec);
	for (size_t i = 0; i < loader->takes.n; i++) {
		const Take *taken = &loader->takes.at[i];
		if (taken->field->type != VALUE_NULL)
			pack_slot(&next->slots, taken->slot,
			          taken->unit ? metric_json(loader, record, taken) : taken->field->json);
	}
	if (loader->waiting_count == MAP_BATCH)
		store_waiting(loader);
}

static void load_side(Join *join, Side side, Backlog *first_records)
{
	static const char *const resolutions[] = {"", "first", "last", "least", "mean", "median"};
	Loader loader = {.join = join, .side = side};
	Record early = {0};
	while (backlog_pop(first_records, &early))
		add_record(&loader, &early);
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
	record_release(&early);
	backlog_release(first_records);
	free(loader.takes.at);
	buf_release(&loader.packed);
	buf_release(&loader.number);
}

static void check_named_fields(const Join *join)
{
	const Feed *baseline = &join->feeds[BASELINE], *candidate = &join->feeds[CANDIDATE];
	feed_require_all(baseline, join->options->on);
	feed_require_all(candidate, join->options->on);
	feed_require_all(baseline, metric_declared());
	for (size_t i = 0; i < join->carried.n; i++) {
		const Carried *carried = &join->carried.at[i];
		if (!carried->from[CANDIDATE] || !feed_saw(candidate, carried->field))
			feed_require(carried->from[BASELINE] ? baseline : candidate, carried->field);
	}
	for (size_t i = 0; i < join->metrics.n; i++) {
		const Metric *metric = &join->metrics.at[i];
		if (!metric->seen[BASELINE])
			feed_require(baseline, metric->name[BASELINE]);
		/* A candidate that has a status may lack the metric for good reason: every run failed. */
		if (!metric->seen[CANDIDATE] &&
		    strcmp(metric->name[BASELINE], metric->name[CANDIDATE]) != 0 &&
		    !feed_saw(candidate, "status"))
			feed_require(candidate, metric->name[CANDIDATE]);
	}
	if (!join->metrics.n)
		die("%s: no field is a known metric; name one with --metric; the fields are: %s",
		    feed_name(baseline), feed_field_list(baseline));
}

void join_read(Join *join, const JoinOptions *options, const char **paths)
{
	*join = (Join){.options = options};
	Backlog first_records[SIDES] = {0};
	for (Side side = BASELINE; side < SIDES; side++) {
		Feed *feed = &join->feeds[side];
		feed_open_file(feed, &paths[side], options->partial);
		for (const Record *record; feed->count < DECIDING_RECORDS && (record = feed_next(feed));)
			backlog_push(&first_records[side], record->text, record->place);
		feed_require_records(feed);
	}
	assign_slots(join);
	for (Side side = BASELINE; side < SIDES; side++)
		load_side(join, side, &first_records[side]);
	check_named_fields(join);
}

void join_release(Join *join)
{
	for (Side side = BASELINE; side < SIDES; side++)
		feed_close(&join->feeds[side]);
	key_spec_release(&join->spec);
	map_release(&join->keys);
	free(join->rows.at);
	free(join->metrics.at);
	free(join->carried.at);
	arena_release(&join->memory);
}
