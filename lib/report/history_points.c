#include "report/history_points.h"

#include "base/arithmetic.h"
#include "base/date.h"
#include "records/outcome.h"
#include "stats/sort.h"

typedef struct {
	Timeline timeline;
	Doubles levels;
	double index; /* the last that was read */
} PointsSeries;

typedef struct {
	VEC(PointsSeries) series;
	KeySpec identity;
	Map identities, revision_keys;
	Sizes series_of; /* by identity */
	VEC(Revision *) revisions;
	Buf key;
} PointsReader;

/* What tells series apart comes first in a record, and may be any field of the user's. */
static void widen_identity(KeySpec *identity, const Record *record)
{
	for (const Field *field = record->fields.at; field < END(record->fields); field++) {
		if (is_one_of(field->name,
		              WORDS("metric", "better", "index", "commit", "date", "value", "fitted")))
			return;
		if (!is_listed(identity->parts, field->name.p))
			key_spec_add(identity, keep(field->name));
	}
}

static PointsSeries *series_for(PointsReader *reader, const Record *record, Str metric)
{
	reader->key.n = 0;
	buf_add(&reader->key, key_of(&reader->identity, record));
	buf_add(&reader->key, metric);
	size_t number = map_intern(&reader->identities, buf_str(&reader->key));
	if (number == reader->series_of.n)
		PUSH(reader->series_of, NOT_FOUND);
	size_t *series = &reader->series_of.at[number];
	/* An index that starts again belongs to another run of steptest. */
	if (*series == NOT_FOUND ||
	    record_number(record, "index") <= reader->series.at[*series].index) {
		Timeline timeline = {.identity = key_keep_fields(&reader->identity),
		                     .metric = keep(metric),
		                     .is_known = true,
		                     .branch = field_keep(record_get(record, "branch")),
		                     .better = better_parse(field_bare(record_get(record, "better")))};
		*series = reader->series.n;
		PUSH(reader->series, (PointsSeries){.timeline = timeline, .index = NAN});
	}
	return &reader->series.at[*series];
}

static Str json_or_empty(const Record *record, const char *name)
{
	return field_is_null(record_get(record, name)) ? STR("") : record_get(record, name)->json;
}

static const Revision *revision_for(PointsReader *reader, const Record *record, const Timeline *of)
{
	Str commit = json_or_empty(record, "commit"), date = json_or_empty(record, "date");
	reader->key.n = 0;
	buf_printf(&reader->key, "%s\n%.*s\n%.*s\n%zu", of->branch, STR_ARG(commit), STR_ARG(date),
	           commit.n || date.n ? 0 : of->outcomes.n);
	size_t rank = map_intern(&reader->revision_keys, buf_str(&reader->key));
	if (rank == reader->revisions.n) {
		Revision *revision = keep_alloc(sizeof *revision);
		*revision = (Revision){.commit = str(keep(commit)), .date = str(keep(date)), .rank = rank};
		/* The dates of one branch say nothing of how old another is. */
		if (*of->branch || !date_parse(json_bare(date), &revision->order))
			revision->order = -INFINITY;
		PUSH(reader->revisions, revision);
	}
	return reader->revisions.at[rank];
}

static void add_point(PointsSeries *series, const Record *record, const Revision *revision)
{
	Timeline *timeline = &series->timeline;
	double level = record_number(record, "fitted");
	RevisionOutcome outcome = {.revision = revision, .value = NAN, .index = timeline->values.n};
	if (record_get(record, "status")) {
		outcome.status = field_keep(record_get(record, "status"));
		outcome.reason = field_keep(record_get(record, "reason"));
		outcome.failures = record_status(record) == STATUS_FAILED ? 1 : 0;
	}
	outcome.value = isnan(level) ? NAN : record_number(record, "value");
	outcome.measured = !isnan(outcome.value);
	PUSH(timeline->outcomes, outcome);
	if (!outcome.measured)
		return;
	if (series->levels.n && level != LAST(series->levels)) {
		/* A change of level that starts no step of its own is the next part of a ramp. */
		if (!field_is_null(record_get(record, "shape")) || !timeline->shifts.n)
			PUSH(timeline->shifts, (Shift){.first = outcome.index, .before = LAST(series->levels)});
		LAST(timeline->shifts).last = outcome.index;
		LAST(timeline->shifts).after = level;
	}
	series->index = record_number(record, "index");
	PUSH(series->levels, level);
	PUSH(timeline->values, outcome.value);
	PUSH(timeline->points, timeline->outcomes.n - 1);
}

/* For each revision, the later dates, or the most points that follow it in a series. */
static size_t *find_ages(const PointsReader *reader)
{
	size_t n = reader->revisions.n, *ages = xcalloc(n, sizeof *ages);
	double *dates = xcalloc(n, sizeof *dates);
	for (size_t i = 0; i < n; i++)
		dates[i] = -reader->revisions.at[i]->order;
	Ranked *newest = sorted_with_places(dates, n);
	for (size_t i = 1; i < n && isfinite(newest[i].value); i++)
		ages[newest[i].index] =
		    newest[i].value > newest[i - 1].value ? i : ages[newest[i - 1].index];
	for (const PointsSeries *series = reader->series.at; series < END(reader->series); series++) {
		for (size_t i = 0, count = series->timeline.outcomes.n; i < count; i++) {
			size_t rank = series->timeline.outcomes.at[i].revision->rank;
			ages[rank] = size_max(ages[rank], count - 1 - i);
		}
	}
	free(newest);
	free(dates);
	return ages;
}

void read_points(Table *input, Strings metrics, TakeTimeline *take, void *taker)
{
	PointsReader reader = {0};
	Buf metric = {0};
	key_spec_identity(&reader.identity, NULL);
	for (uint64_t row = 0, shape = 0; row < input->rows; row++) {
		const Record *record = table_record(input, row);
		if (record->shape != shape)
			widen_identity(&reader.identity, record);
		shape = record->shape;
		metric.n = 0;
		unescape_json(&metric, field_bare(record_get(record, "metric")));
		if (metrics.n && !is_listed(metrics, buf_str(&metric).p))
			continue;
		PointsSeries *series = series_for(&reader, record, buf_str(&metric));
		add_point(series, record, revision_for(&reader, record, &series->timeline));
	}
	size_t *ages = find_ages(&reader);
	for (PointsSeries *series = reader.series.at; series < END(reader.series); series++) {
		Timeline *timeline = &series->timeline;
		for (RevisionOutcome *run = timeline->outcomes.at; run < END(timeline->outcomes); run++)
			run->age =
			    run->revision->commit.n || run->revision->date.n ? ages[run->revision->rank] : 0;
		timeline->fitted = series->levels.at;
		take(taker, timeline);
		timeline_release(timeline);
	}
	free(ages);
	free(reader.series.at);
	free(reader.series_of.at);
	free(reader.revisions.at);
	map_release(&reader.identities);
	map_release(&reader.revision_keys);
	key_spec_release(&reader.identity);
	buf_release(&reader.key);
	buf_release(&metric);
}
