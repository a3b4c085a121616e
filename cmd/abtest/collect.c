/* Sorts the samples of one file into cells and series. */
#include <math.h>

#include "key.h"
#include "records/outcome.h"
#include "records/setup.h"

/* The text fields of the user's own in a cell's first sample, to hold later ones against. */
typedef VEC(Field) Labels;

typedef struct {
	Samples *samples;
	size_t file;
	KeySpec cell_key, round_key, process_key;
	Map cell_numbers;
	size_t first_cell, last_cell;
	Lookup round, process, position, commit;
	OutcomeReader outcome;
	SetupReader setup;
	VEC(Labels) labels; /* for each cell of this file */

	/* Of the current shape. */
	bool has_time;
	StoppingFields stopping;
	VEC(const Field *) own_fields;
	size_t series_cell; /* the cell that `series` is for */
	Sizes series;       /* for each metric present */
} Collector;

static void learn_shape(Collector *collector, const Record *record)
{
	const MetricSet *metrics = &collector->samples->metrics;
	collector->series_cell = NOT_FOUND;
	collector->stopping = stopping_fields(record);
	collector->has_time = false;
	for (size_t i = 0; i < metrics->present.n; i++)
		collector->has_time |= is_main_time(metrics->present.at[i].field->name);
	collector->own_fields.n = 0;
	for (size_t i = 0; i < record->fields.n; i++)
		if (record->fields.at[i].type == VALUE_STRING &&
		    role_in(record, record->fields.at[i].name) == ROLE_UNKNOWN)
			PUSH(collector->own_fields, &record->fields.at[i]);
}

static void add_cell(Collector *collector, const Record *record)
{
	PUSH(collector->samples->cells,
	     (SampleCell){
	         .identity = key_keep_fields(&collector->cell_key),
	         .place = record->place,
	         .file = collector->file,
	         .control = field_is_true(record_get(record, "control")),
	         .says_role = !field_is_null(record_get(record, "control")),
	         .study = field_keep(record_get(record, "study")),
	         .from_table = is_table_row(record),
	         .has_rounds = !field_is_null(look_up(&collector->round, record)),
	     });
	Labels labels = {0};
	for (size_t i = 0; i < collector->own_fields.n; i++) {
		const Field *field = collector->own_fields.at[i];
		PUSH(labels, (Field){.name = str(keep(field->name)), .json = str(keep(field->json))});
	}
	PUSH(collector->labels, labels);
}

static size_t cell_for(Collector *collector, const Record *record)
{
	Str key = key_of(&collector->cell_key, record);
	if (!key.n)
		refuse_blank_record(record);
	/* Samples come in blocks, so the cell is usually the last one's. */
	if (!collector->cell_numbers.keys.n ||
	    !str_eq(key, collector->cell_numbers.keys.at[collector->last_cell]))
		collector->last_cell = map_intern(&collector->cell_numbers, key);
	if (collector->first_cell + collector->last_cell == collector->samples->cells.n)
		add_cell(collector, record);
	return collector->first_cell + collector->last_cell;
}

/* Samples that differ in a label of the user's may not be samples of one thing. */
static void watch_labels(const Collector *collector, SampleCell *cell)
{
	const Labels *labels = &collector->labels.at[collector->last_cell];
	for (size_t i = 0; i < labels->n && i < collector->own_fields.n && !cell->varying; i++) {
		const Field *field = collector->own_fields.at[i];
		if (!str_eq(field->json, labels->at[i].json) && str_eq(field->name, labels->at[i].name))
			cell->varying = labels->at[i].name.p;
	}
}

/* NOT_FOUND for a sample that stands alone. */
static size_t block_of(Collector *collector, const Record *record)
{
	const Field *round = look_up(&collector->round, record);
	if (field_is_null(round) && field_is_null(look_up(&collector->process, record)))
		return NOT_FOUND;
	Samples *samples = collector->samples;
	size_t unit = map_intern(
	    &samples->units,
	    key_of(field_is_null(round) ? &collector->process_key : &collector->round_key, record));
	if (unit >= samples->unit_json.n)
		PUSH(samples->unit_json, keep(field_json(round)));
	Str position = field_bare(look_up(&collector->position, record));
	if (str_is(position, "before"))
		return unit * POSITIONS + BEFORE;
	return unit * POSITIONS + (str_is(position, "after") ? AFTER : ANYWHERE);
}

static void find_series(Collector *collector, size_t cell)
{
	Samples *samples = collector->samples;
	collector->series_cell = cell;
	collector->series.n = 0;
	for (size_t i = 0; i < samples->metrics.present.n; i++) {
		size_t metric = samples->metrics.present.at[i].number, key[] = {cell, metric};
		size_t number = map_intern(&samples->series_keys, BYTES_OF(key));
		if (number == samples->series.n) {
			PUSH(samples->series, (SampleSeries){.metric = metric, .beside_time = true});
			PUSH(samples->cells.at[cell].series, number);
		}
		samples->series.at[number].beside_time &= collector->has_time;
		PUSH(collector->series, number);
	}
}

static void add_value(Samples *samples, SampleSeries *series, const Record *record,
                      const MetricField *found, size_t block)
{
	const Field *field = found->field;
	double value = field_number_or_nan(field);
	if (isnan(value)) {
		series->nulls++;
		if (!field_is_null(field) && !series->unreadable.name.n &&
		    !is_placeholder(str_trim(field_bare(field)))) {
			series->unreadable = (Field){str(keep(field->name)), str(keep(field->json)),
			                             field->type, field->escaped};
			series->unreadable_at = record->place;
		}
		return;
	}
	if (series->values.n && (series->blocks.n > 0) != (block != NOT_FOUND))
		die_at(record->place, "only some samples of this arm have a \"round\" or \"process\"");
	PUSH(series->values,
	     found->converted ? metric_set_value(&samples->metrics, record, found) : value);
	if (block != NOT_FOUND)
		PUSH(series->blocks, (uint32_t)block);
}

static void keep_first(Str *kept, Str text)
{
	if (!kept->n && text.n)
		*kept = str(keep(text));
}

/* Returns whether the sample's values measure anything. */
static bool count_outcome(SampleCell *cell, RunOutcome outcome)
{
	if (!outcome.status.n)
		return true;
	Str word = json_bare(outcome.status);
	Status status = status_parse(word);
	if (status_voids_values(status)) {
		if (status == STATUS_SKIPPED)
			cell->skipped++;
		else
			cell->failed++;
		if (!cell->reason && outcome.reason.n) {
			Buf reason = {0};
			unescape_json(&reason, json_bare(outcome.reason));
			cell->reason = buf_keep(&reason);
		}
		return false;
	}
	if (status_is_unclear(status))
		map_intern(&cell->unclear, str_trim(word));
	if (status == STATUS_GOOD)
		cell->passed++;
	return true;
}

static void add_sample(Collector *collector, const Record *record)
{
	Samples *samples = collector->samples;
	if (metric_set_update(&samples->metrics, record))
		learn_shape(collector, record);
	size_t number = cell_for(collector, record);
	SampleCell *cell = &samples->cells.at[number];
	if (!count_outcome(cell, outcome_of(&collector->outcome, record)))
		return;
	samples->good++;
	if (!cell->usable++)
		keep_first(&cell->setup, setup_of(&collector->setup, record));
	keep_first(&cell->directions, samples->metrics.directions);
	cell_add_commit(samples, cell, field_bare(look_up(&collector->commit, record)));
	if (collector->own_fields.n)
		watch_labels(collector, cell);
	if (collector->stopping.metric)
		stopping_read(&collector->stopping, record, &cell->stopping);
	if (!samples->metrics.present.n) {
		cell->blank++;
		if (record_get(record, "verbatim"))
			cell->only_verbatim++;
	}
	if (number != collector->series_cell)
		find_series(collector, number);
	size_t block = block_of(collector, record);
	for (size_t i = 0; i < collector->series.n; i++)
		add_value(samples, &samples->series.at[collector->series.at[i]], record,
		          &samples->metrics.present.at[i], block);
}

void samples_collect(Samples *samples, const AbOptions *options, size_t file)
{
	Collector collector = {.samples = samples,
	                       .file = file,
	                       .first_cell = samples->cells.n,
	                       .round.name = "round",
	                       .process.name = "process",
	                       .position.name = "position",
	                       .commit.name = "commit"};
	add_cell_key(&collector.cell_key, samples, options);
	key_spec_add(&collector.round_key, "study");
	key_spec_add(&collector.round_key, "round");
	key_spec_add(&collector.process_key, "source");
	key_spec_add(&collector.process_key, "process");
	Feed *feed = &samples->feeds[file];
	for (const Record *record; (record = feed_next(feed));)
		add_sample(&collector, record);
	feed_require_records(feed);
	feed_require_all(feed, options->on);
	key_spec_release(&collector.cell_key);
	key_spec_release(&collector.round_key);
	key_spec_release(&collector.process_key);
	map_release(&collector.cell_numbers);
	setup_reader_release(&collector.setup);
	for (size_t i = 0; i < collector.labels.n; i++)
		free(collector.labels.at[i].at);
	free(collector.labels.at);
	free(collector.own_fields.at);
	free(collector.series.at);
}
