#include "samples.h"

#include <math.h>

#include "records/comparison.h"

typedef struct {
	const Field *field;
	const char *name;
} Taken;

typedef struct {
	Samples *samples;
	const AbOptions *options;
	size_t file;
	KeySpec cell_key, round_key, process_key;
	Map cell_numbers;
	size_t first_cell, last_cell;
	Lookup status, round, process, position;
	uint64_t shape;
	VEC(Taken) metrics; /* of the current shape */
} Collector;

Series *cell_series(const Cell *cell, const char *metric)
{
	for (size_t i = 0; i < cell->series.n; i++)
		if (cell->series.at[i].metric == metric ||
		    metric_same_quantity(str(cell->series.at[i].metric), str(metric)))
			return &cell->series.at[i];
	return NULL;
}

static void take_metric(Collector *collector, const Field *field)
{
	static Map names;
	if (!field)
		return;
	size_t name = map_intern(&names, str_trim(field->name));
	PUSH(collector->metrics, (Taken){field, names.keys.at[name].p});
}

static void choose_metrics(Collector *collector, const Record *record)
{
	Strings named = collector->options->metrics;
	collector->shape = record->shape;
	collector->metrics.n = 0;
	for (size_t i = 0; i < named.n; i++)
		take_metric(collector, record_find_metric(record, named.at[i]));
	if (!named.n)
		take_metric(collector, record_find_metric(record, "time_us"));
	if (named.n || collector->metrics.n)
		return;
	for (size_t i = 0; i < record->fields.n; i++)
		if (metric_is_known(record->fields.at[i].name))
			take_metric(collector, &record->fields.at[i]);
}

static Cell *cell_for(Collector *collector, const Record *record)
{
	Samples *samples = collector->samples;
	Str key = key_of(&collector->cell_key, record);
	/* Samples come in blocks, so the cell is usually the last one's. */
	if (!collector->cell_numbers.keys.n ||
	    !str_eq(key, collector->cell_numbers.keys.at[collector->last_cell]))
		collector->last_cell = map_intern(&collector->cell_numbers, key);
	if (collector->first_cell + collector->last_cell == samples->cells.n)
		PUSH(samples->cells, (Cell){
		                         .identity = key_keep_fields(&collector->cell_key),
		                         .place = record->place,
		                         .file = collector->file,
		                         .control = field_is_true(record_get(record, "control")),
		                         .has_rounds = !field_is_null(look_up(&collector->round, record)),
		                     });
	return &samples->cells.at[collector->first_cell + collector->last_cell];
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
	return unit * POSITIONS + (str_is(position, "before")  ? BEFORE
	                           : str_is(position, "after") ? AFTER
	                                                       : ANYWHERE);
}

static void add_value(Cell *cell, const Record *record, Taken taken, size_t block)
{
	double value = field_number(record, taken.field);
	Series *series = cell_series(cell, taken.name);
	if (!series) {
		PUSH(cell->series, (Series){.metric = taken.name});
		series = &LAST(cell->series);
	}
	if (isnan(value))
		return;
	if (series->values.n && (series->blocks.n > 0) != (block != NOT_FOUND))
		die_at(record->place, "only some samples of this arm have a \"round\" or \"process\"");
	if (series->metric != taken.name)
		value = metric_convert(value, str(taken.name), str(series->metric));
	PUSH(series->values, value);
	if (block != NOT_FOUND)
		PUSH(series->blocks, (uint32_t)block);
}

static void add_sample(Collector *collector, const Record *record)
{
	Cell *cell = cell_for(collector, record);
	if (record->shape != collector->shape)
		choose_metrics(collector, record);
	Str word = field_bare(look_up(&collector->status, record));
	Status status = status_parse(word);
	if (status == STATUS_FAILED || status == STATUS_ABSENT || status == STATUS_SKIPPED) {
		++*(status == STATUS_SKIPPED ? &cell->skipped : &cell->failed);
		if (!cell->reason && !field_is_null(record_get(record, "reason")))
			cell->reason = field_keep(record_get(record, "reason"));
		return;
	}
	collector->samples->good++;
	cell->usable++;
	if (status == STATUS_UNKNOWN || status == STATUS_FOREIGN)
		map_intern(&cell->unclear, str_trim(word));
	cell->passed += status == STATUS_GOOD;
	size_t block = block_of(collector, record);
	for (size_t i = 0; i < collector->metrics.n; i++)
		add_value(cell, record, collector->metrics.at[i], block);
}

static void read_file(Samples *samples, const AbOptions *options, const char **path, size_t file)
{
	Collector collector = {.samples = samples,
	                       .options = options,
	                       .file = file,
	                       .first_cell = samples->cells.n,
	                       .status = {.name = "status"},
	                       .round = {.name = "round"},
	                       .process = {.name = "process"},
	                       .position = {.name = "position"}};
	key_spec_identity(&collector.cell_key, option_given("arm") ? WORDS("arm") : NULL);
	key_spec_add(&collector.cell_key, options->arm_field);
	key_spec_add(&collector.round_key, "study");
	key_spec_add(&collector.round_key, "round");
	key_spec_add(&collector.process_key, "source");
	key_spec_add(&collector.process_key, "process");
	Feed *feed = &samples->feeds[file];
	feed_open_file(feed, path, options->partial);
	for (const Record *record; (record = feed_next(feed));)
		add_sample(&collector, record);
	feed_require_records(feed);
	key_spec_release(&collector.cell_key);
	key_spec_release(&collector.round_key);
	key_spec_release(&collector.process_key);
	map_release(&collector.cell_numbers);
	free(collector.metrics.at);
}

static bool any_cell_has(const Samples *samples, const char *metric)
{
	for (size_t i = 0; i < samples->cells.n; i++)
		if (metric ? cell_series(&samples->cells.at[i], metric) != NULL
		           : samples->cells.at[i].series.n > 0)
			return true;
	return false;
}

void samples_read(Samples *samples, const AbOptions *options, Operands files)
{
	*samples = (Samples){.file_count = files.n};
	for (size_t file = 0; file < files.n; file++)
		read_file(samples, options, &files.at[file], file);
	const Feed *first = &samples->feeds[0];
	for (size_t i = 0; samples->good && i < options->metrics.n; i++)
		if (!any_cell_has(samples, options->metrics.at[i]))
			feed_require(first, options->metrics.at[i]);
	if (samples->good && !options->metrics.n && !any_cell_has(samples, NULL))
		die("%s: no field is a known metric; name one with --metric; the fields are: %s",
		    feed_name(first), feed_field_list(first));
}

void samples_release(Samples *samples)
{
	for (size_t i = 0; i < samples->cells.n; i++) {
		Cell *cell = &samples->cells.at[i];
		for (size_t s = 0; s < cell->series.n; s++) {
			free(cell->series.at[s].values.at);
			free(cell->series.at[s].blocks.at);
		}
		free(cell->series.at);
		map_release(&cell->unclear);
	}
	for (size_t file = 0; file < samples->file_count; file++)
		feed_close(&samples->feeds[file]);
	free(samples->cells.at);
	free(samples->unit_json.at);
	map_release(&samples->units);
}
