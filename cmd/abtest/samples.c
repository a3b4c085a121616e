#include "samples.h"

#include <math.h>

typedef struct {
	Samples *samples;
	KeySpec round_key, process_key;
	Lookup round, process, position, commit;
	Lookup until_metric, until_pct, until_comparisons, until_elapsed;
} Collector;

static void choose_identity(Samples *samples, const AbOptions *options)
{
	bool has_two = samples->file_count == SIDES;
	CommonKey key = has_two ? common_key(samples->feeds, false) : (CommonKey){0};
	for (Words name = identity_fields(); *name; name++) {
		if (is_listed(key.one_sided, *name) && strcmp(*name, "arm") != 0)
			cautions_add(&samples->cautions, one_sided_caution(samples->feeds, *name));
		else if (!is_one_of(str(*name), WORDS("arm", options->arm_field)))
			PUSH(samples->key, *name);
		if (!option_given("arm") || strcmp(*name, "arm") != 0)
			key_spec_add(&samples->all.key, *name);
	}
	if (key.caution)
		cautions_add(&samples->cautions, key.caution);
	common_key_release(&key);
}

static Tag tag_of(Collector *collector, const Record *record)
{
	const Field *round = look_up(&collector->round, record);
	if (field_is_null(round) && field_is_null(look_up(&collector->process, record)))
		return NO_TAG;
	Samples *samples = collector->samples;
	size_t unit = map_intern(
	    &samples->units,
	    key_of(field_is_null(round) ? &collector->process_key : &collector->round_key, record));
	if (unit >= samples->unit_json.n)
		PUSH(samples->unit_json, keep(field_json(round)));
	Str position = field_bare(look_up(&collector->position, record));
	if (str_is(position, "before"))
		return (Tag)(unit * POSITIONS + BEFORE);
	return (Tag)(unit * POSITIONS + (str_is(position, "after") ? AFTER : ANYWHERE));
}

static void add_commit(Samples *samples, SampleCell *cell, Str commit)
{
	if (!commit.n || str_eq(commit, cell->last_commit))
		return;
	cell->spans_commits |= cell->last_commit.n > 0;
	cell->last_commit = str(keep(commit));
	map_intern_under(&samples->commits, (size_t)(cell - samples->cells.at), commit);
}

bool cell_has_commit(const Samples *samples, const SampleCell *cell, Str commit)
{
	return map_find_under(&samples->commits, (size_t)(cell - samples->cells.at), commit) !=
	       NOT_FOUND;
}

static void read_stopping(Collector *collector, const Record *sample, StoppingRule *rule)
{
	static const double largest_family = 1e15;
	double limit = field_number(sample, look_up(&collector->until_pct, sample));
	if (!(limit >= 0))
		die_at(sample->place, "\"until_pct\" must be a number, 0 or more, got %.*s",
		       STR_ARG(field_json(collector->until_pct.field)));
	if (!rule->metric)
		*rule = (StoppingRule){field_keep(collector->until_metric.field), .limit_pct = limit};
	/* Of several studies of one test, the strictest counts. */
	rule->limit_pct = fmin(rule->limit_pct, limit);
	double family = field_number(sample, look_up(&collector->until_comparisons, sample));
	rule->family = (size_t)fmin(fmax((double)rule->family, family), largest_family);
	rule->elapsed =
	    fmax(rule->elapsed, field_number(sample, look_up(&collector->until_elapsed, sample)));
}

static void add_sample(Collector *collector, const Record *record, size_t file)
{
	Samples *samples = collector->samples;
	refuse_blank_record(record);
	size_t number = gather_subject(&samples->all, record, file);
	if (number == samples->cells.n)
		PUSH(samples->cells, (SampleCell){
		                         .file = file,
		                         .control = field_is_true(record_get(record, "control")),
		                         .says_role = !field_is_null(record_get(record, "control")),
		                         .study = field_keep(record_get(record, "study")),
		                         .source = field_keep(record_get(record, "source")),
		                         .has_rounds = !field_is_null(look_up(&collector->round, record)),
		                     });
	if (!gather_values(&samples->all, number, record, tag_of(collector, record)))
		return;
	samples->good++;
	SampleCell *cell = &samples->cells.at[number];
	add_commit(samples, cell, field_bare(look_up(&collector->commit, record)));
	if (!field_is_null(look_up(&collector->until_metric, record)))
		read_stopping(collector, record, &cell->stopping);
}

/* `labels` has seen the first `surveyed` samples. */
static void collect(Samples *samples, size_t file, Labels *labels, size_t surveyed)
{
	Collector collector = {.samples = samples,
	                       .round.name = "round",
	                       .process.name = "process",
	                       .position.name = "position",
	                       .commit.name = "commit",
	                       .until_metric.name = "until_metric",
	                       .until_pct.name = "until_pct",
	                       .until_comparisons.name = "until_comparisons",
	                       .until_elapsed.name = "until_elapsed"};
	key_spec_add(&collector.round_key, "study");
	key_spec_add(&collector.round_key, "round");
	key_spec_add(&collector.process_key, "source");
	key_spec_add(&collector.process_key, "process");
	size_t read = 0;
	for (const Record *record; (record = feed_next(&samples->feeds[file])); read++) {
		if (read >= surveyed)
			labels_check(labels, record, file, "on");
		add_sample(&collector, record, file);
	}
	feed_require_records(&samples->feeds[file]);
	key_spec_release(&collector.round_key);
	key_spec_release(&collector.process_key);
}

static void check_series(Samples *samples, const AbOptions *options)
{
	const Gathering *all = &samples->all;
	const Feed *first = &samples->feeds[0];
	Map seen = {0}, in_baseline = {0};
	for (const SampleCell *cell = samples->cells.at; cell < END(samples->cells); cell++) {
		for (size_t i = 0; i < cell->subject->series.n; i++) {
			const Series *series = &all->series.at[cell->subject->series.at[i]];
			map_intern(&seen, BYTES_OF(series->metric));
			if (cell->file == BASELINE)
				map_intern(&in_baseline, BYTES_OF(series->metric));
			if (series->tags.n && series->tags.n != series->values.n)
				die_at(cell->subject->place,
				       "only some samples of this arm have a \"round\" or \"process\"");
		}
	}
	for (size_t i = 0; samples->good && i < options->metrics.n; i++)
		if (map_find(&seen, BYTES_OF(i)) == NOT_FOUND)
			feed_require(first, options->metrics.at[i]);
	if (samples->good && !metric_set_has_known(&all->metrics))
		refuse_without_metric(first);
	for (size_t i = 0; !options->metrics.n && in_baseline.keys.n && i < all->metrics.names.n; i++)
		if (map_find(&in_baseline, BYTES_OF(i)) == NOT_FOUND)
			cautions_add(&samples->cautions,
			             lone_metric_caution(CANDIDATE, all->metrics.names.at[i]));
	map_release(&seen);
	map_release(&in_baseline);
}

void samples_read(Samples *samples, const AbOptions *options, Operands files)
{
	*samples = (Samples){.file_count = files.n,
	                     .all.metrics = {.wanted = options->metrics,
	                                     .takes_unknown = true,
	                                     .counts_each_once = !options->all_metrics}};
	for (size_t file = 0; file < files.n; file++)
		feed_open_file(&samples->feeds[file], &files.at[file], options->partial);
	for (size_t i = 0; i < options->on.n; i++)
		PUSH(samples->key, options->on.at[i]);
	if (!options->on.n)
		choose_identity(samples, options);
	Labels labels = labels_start(samples->key, options->arm_field);
	size_t surveyed[SIDES] = {SIZE_MAX, SIZE_MAX};
	for (size_t file = 0; file < files.n && !options->on.n; file++)
		surveyed[file] = labels_survey(&labels, &samples->feeds[file], file, MOST_SURVEYED);
	labels_widen_key(&labels, &samples->key, &samples->cautions);
	KeySpec *spec = &samples->all.key;
	key_spec_add_all(spec, samples->key);
	key_spec_add(spec, options->arm_field);
	key_spec_add(spec, "level");
	for (size_t i = 0; i < spec->parts.n; i++)
		PUSH(samples->all.metrics.aside, spec->parts.at[i]);
	for (size_t file = 0; file < files.n; file++) {
		collect(samples, file, &labels, surveyed[file]);
		feed_require_all(&samples->feeds[file], options->on);
	}
	labels_release(&labels);
	for (size_t i = 0; i < samples->cells.n; i++)
		samples->cells.at[i].subject = &samples->all.subjects.at[i];
	check_series(samples, options);
	metric_set_report(&samples->all.metrics, options->strict, &samples->cautions);
}

void samples_release(Samples *samples)
{
	for (size_t file = 0; file < samples->file_count; file++)
		feed_close(&samples->feeds[file]);
	gathering_release(&samples->all);
	free(samples->cells.at);
	free(samples->unit_json.at);
	free(samples->key.at);
	map_release(&samples->commits);
	map_release(&samples->units);
	map_release(&samples->cautions);
}
