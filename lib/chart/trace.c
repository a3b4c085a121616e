#include "chart/trace.h"

#include <math.h>

#include "base/date.h"
#include "history/history.h"
#include "records/outcome.h"
#include "report/figure.h"
#include "series/metric_set.h"

typedef struct {
	Traces traces;
	Buf key, scratch;
} TraceGatherer;

static const char *kept_json_text(Str json, Buf *scratch)
{
	scratch->n = 0;
	if (!str_is(json, "null"))
		unescape_json(scratch, json_bare(json));
	return keep(buf_str(scratch));
}

/* `commit` and `date` are JSON, or empty. */
static size_t revision_of(TraceGatherer *gatherer, Str commit, Str date)
{
	Traces *traces = &gatherer->traces;
	gatherer->key.n = 0;
	buf_printf(&gatherer->key, "%.*s\n%.*s", STR_ARG(commit), STR_ARG(date));
	size_t number = map_intern(&traces->revision_keys, buf_str(&gatherer->key));
	if (number == traces->revisions.n) {
		TraceRevision revision = {kept_json_text(commit, &gatherer->scratch),
		                          kept_json_text(date, &gatherer->scratch), NAN};
		if (!date_parse(str(revision.date), &revision.seconds))
			revision.seconds = NAN;
		traces->has_commits |= *revision.commit != 0;
		traces->has_dates |= *revision.date != 0;
		PUSH(traces->revisions, revision);
	}
	return number;
}

static void start_trace(Traces *traces, const Record *identity, const char *metric, Better better,
                        const char *branch)
{
	const char *subject = field_keep(record_get(identity, "input_metric"));
	Buf suffix = {0};
	for (Words part = WORDS(subject, branch ? branch : "", metric); *part; part++) {
		if (**part)
			buf_separate(&suffix, ", ");
		buf_puts(&suffix, *part);
	}
	row_names_add(&traces->names, identity, NULL, buf_str(&suffix));
	PUSH(traces->traces, (Trace){.metric = keep(str(metric)), .better = better});
	buf_release(&suffix);
}

static const char *failure_text(const char *status, const char *reason)
{
	if (reason && *reason)
		return keep(str(reason));
	Status meaning = status_parse(str(status));
	if (meaning == STATUS_NONE || meaning == STATUS_GOOD)
		return "no value that can be a measurement";
	return keepf("the status is %s", status);
}

static void add_timeline(TraceGatherer *gatherer, const Timeline *timeline)
{
	start_trace(&gatherer->traces, timeline->identity, timeline->metric, timeline->better,
	            timeline->branch);
	Trace *trace = &LAST(gatherer->traces.traces);
	for (size_t i = 0; i < timeline->outcomes.n; i++) {
		const RevisionOutcome *outcome = &timeline->outcomes.at[i];
		double level = isnan(outcome->value) ? NAN : timeline->fitted[outcome->index];
		size_t revision = revision_of(gatherer, outcome->revision->commit, outcome->revision->date);
		PUSH(trace->points, (TracePoint){outcome->value, level, revision});
	}
	for (size_t i = 0; i < timeline->shifts.n; i++) {
		Shift shift = timeline->shifts.at[i];
		PUSH(trace->steps, (TraceStep){timeline->points.at[shift.first],
		                               timeline->points.at[shift.last], shift.before, shift.after});
	}
	const RevisionOutcome *newest = &LAST(timeline->outcomes);
	trace->age = newest->age;
	if (!newest->measured || newest->failures || newest->impossible)
		trace->failure = failure_text(newest->status, newest->reason);
}

static void gather_history(TraceGatherer *gatherer, Table *input, Strings metrics)
{
	History history;
	Labels labels = history_labels((HistoryOptions){.metrics = metrics});
	for (size_t i = 0; i < input->rows; i++)
		labels_add(&labels, table_record(input, i), 0);
	history_start(&history, (HistoryOptions){.metrics = metrics, .labels = &labels});
	labels_release(&labels);
	for (size_t i = 0; i < input->rows; i++)
		history_add(&history, table_record(input, i));
	history_finish(&history);
	metric_set_report(history.metrics, false, NULL);
	if (history.hosts.keys.n > 1)
		warn("the results of %zu hosts are taken together; steptest --points --by can part them",
		     history.hosts.keys.n);
	for (size_t i = 0; i < history.timelines.n; i++) {
		timeline_find_levels(&history.timelines.at[i], DEFAULT_LEAST_CHANGE);
		add_timeline(gatherer, &history.timelines.at[i]);
	}
	history_release(&history);
}

/* How far the points of a series have been read. */
typedef struct {
	size_t trace;
	double index, level;
} PointsCursor;

static void add_point(TraceGatherer *gatherer, PointsCursor *cursor, const Record *record)
{
	Trace *trace = &gatherer->traces.traces.at[cursor->trace];
	TracePoint point = {record_number(record, "value"), record_number(record, "fitted"),
	                    revision_of(gatherer, field_json(record_get(record, "commit")),
	                                field_json(record_get(record, "date")))};
	size_t place = trace->points.n;
	PUSH(trace->points, point);
	trace->failure = NULL;
	if (isnan(point.value) || record_status(record) == STATUS_FAILED)
		trace->failure = failure_text(field_keep(record_get(record, "status")),
		                              field_keep(record_get(record, "reason")));
	if (isnan(point.level))
		return;
	/* A change of level that starts no step of its own is the next part of a ramp. */
	bool starts = !field_is_null(record_get(record, "shape")) || !trace->steps.n;
	if (!isnan(cursor->level) && point.level != cursor->level) {
		if (starts)
			PUSH(trace->steps, (TraceStep){.first = place, .before = cursor->level});
		LAST(trace->steps).last = place;
		LAST(trace->steps).after = point.level;
	}
	cursor->level = point.level;
}

/* A series' age is the number of dates that follow its last. */
static void set_ages(Traces *traces)
{
	Doubles times = {0};
	for (size_t i = 0; i < traces->revisions.n; i++)
		if (!isnan(traces->revisions.at[i].seconds))
			PUSH(times, traces->revisions.at[i].seconds);
	sort_doubles(times.at, times.n);
	for (size_t i = 0; i < traces->traces.n; i++) {
		Trace *trace = &traces->traces.at[i];
		double last = traces->revisions.at[LAST(trace->points).revision].seconds;
		size_t low = 0, high = times.n;
		while (low < high) {
			size_t middle = low + (high - low) / 2;
			if (times.at[middle] > last)
				high = middle;
			else
				low = middle + 1;
		}
		trace->age = times.n - low;
	}
	free(times.at);
}

static void gather_points(TraceGatherer *gatherer, Table *input, Strings metrics)
{
	Traces *traces = &gatherer->traces;
	KeySpec spec = {0};
	Map keys = {0};
	VEC(PointsCursor) cursors = {0};
	bool has_branches = false;
	key_spec_identity(&spec, NULL);
	for (Words field = WORDS("metric", "input_metric", "branch"); *field; field++)
		key_spec_add(&spec, *field);
	for (size_t i = 0; i < input->rows; i++) {
		const Record *record = table_record(input, i);
		Str metric = field_text(record_get(record, "metric"), &gatherer->scratch);
		gatherer->key.n = 0;
		buf_add(&gatherer->key, metric);
		if (metrics.n && !is_listed(metrics, buf_str(&gatherer->key).p))
			continue;
		size_t number = map_intern(&keys, key_of(&spec, record));
		while (cursors.n <= number)
			PUSH(cursors, (PointsCursor){.trace = NOT_FOUND});
		PointsCursor *cursor = &cursors.at[number];
		double index = record_number(record, "index");
		/* An index that starts again belongs to a series that --by set apart. */
		if (cursor->trace == NOT_FOUND || index <= cursor->index) {
			*cursor = (PointsCursor){traces->traces.n, NAN, NAN};
			start_trace(traces, record, keep(metric),
			            better_parse(field_bare(record_get(record, "better"))),
			            field_keep(record_get(record, "branch")));
		}
		cursor->index = isnan(index) ? cursor->index : index;
		add_point(gatherer, cursor, record);
		has_branches |= !field_is_null(record_get(record, "branch"));
	}
	/* The dates of one branch say nothing of how old another is. */
	if (!has_branches)
		set_ages(traces);
	free(cursors.at);
	map_release(&keys);
	key_spec_release(&spec);
}

Traces traces_gather(Table *input, InputKind kind, Strings metrics)
{
	TraceGatherer gatherer = {0};
	if (kind == INPUT_POINTS)
		gather_points(&gatherer, input, metrics);
	else
		gather_history(&gatherer, input, metrics);
	buf_release(&gatherer.key);
	buf_release(&gatherer.scratch);
	return gatherer.traces;
}

const char *revision_name(const TraceRevision *revision)
{
	Str date = str(revision->date);
	return keep(*revision->commit ? commit_abbreviated(str(revision->commit))
	                              : str_cut(&date, 'T'));
}

void traces_release(Traces *traces)
{
	for (size_t i = 0; i < traces->traces.n; i++) {
		free(traces->traces.at[i].points.at);
		free(traces->traces.at[i].steps.at);
	}
	free(traces->traces.at);
	row_names_release(&traces->names);
	free(traces->revisions.at);
	map_release(&traces->revision_keys);
}
