#include "report/history.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/date.h"
#include "comparison/comparison.h"
#include "history/newest.h"
#include "history/recent.h"
#include "records/directions.h"
#include "records/status.h"
#include "report/figure.h"
#include "report/history_points.h"

static const char *kept_json_text(Str json)
{
	Buf text = {0};
	unescape_json(&text, json_bare(json));
	return keep_text(&text);
}

static const ShownRevision *show_revision(ShownHistory *history, const RevisionOutcome *outcome)
{
	const Revision *revision = outcome->revision;
	while (history->revisions.n <= revision->rank)
		PUSH(history->revisions, NULL);
	if (history->revisions.at[revision->rank])
		return history->revisions.at[revision->rank];
	ShownRevision *shown = keep_alloc(sizeof *shown);
	*shown = (ShownRevision){.commit = kept_json_text(revision->commit),
	                         .date = kept_json_text(revision->date),
	                         .rank = revision->rank};
	Str date = str(shown->date);
	if (!date_parse(date, &shown->seconds))
		shown->seconds = NAN;
	if (*shown->commit || str_ends(date, "T00:00:00Z"))
		shown->date = keep(str_cut(&date, 'T'));
	shown->name = *shown->commit ? keep(commit_abbreviated(str(shown->commit))) : shown->date;
	if (!*shown->name)
		shown->name = keepf("point %zu", outcome->index);
	return history->revisions.at[revision->rank] = shown;
}

double step_size(double before, double after)
{
	return after / before > 0 ? fabs(log(after / before)) : INFINITY;
}

static Tone tone_of(Better better, double before, double after)
{
	if (better == BETTER_UNKNOWN)
		return TONE_DOUBTFUL;
	return is_improvement(better, before, after) ? TONE_GOOD : TONE_BAD;
}

/* Marks the steps that caused it, and returns TONE_PLAIN if the level has not moved. */
static Tone find_movement(ShownSeries *series, const Timeline *timeline, const RecentWindow *window)
{
	if (!timeline->shifts.n)
		return TONE_PLAIN;
	Movement moved = movement_in(timeline, window);
	double size = step_size(moved.baseline, moved.candidate);
	bool has_several = series->steps.n - moved.first_shift > 1;
	bool came_back = has_several && size < window->least.noisy;
	if (has_several) {
		const char *net = came_back ? "it moved lately, and came back"
		                            : keepf("its recent steps come to %s",
		                                    step_text(&(ShownStep){.before = moved.baseline,
		                                                           .after = moved.candidate}));
		series->remark = series->remark ? keepf("%s; %s", net, series->remark) : net;
	}
	if (!moved.largest || moved.baseline == moved.candidate || came_back)
		return TONE_PLAIN;
	series->moved = size;
	for (ShownStep *step = &series->steps.at[moved.first_shift]; step < END(series->steps); step++)
		step->is_cause = (step->after > step->before) == (moved.candidate > moved.baseline);
	return tone_of(series->better, moved.baseline, moved.candidate);
}

static const char *failure_text(const RevisionOutcome *outcome)
{
	if (outcome->reason && *outcome->reason)
		return outcome->reason;
	return status_reports_success(str(outcome->status))
	           ? "no value that can be a measurement"
	           : keepf("the status is %s", outcome->status);
}

/* What the newest run alone says of it. */
static SeriesState judge_newest(ShownSeries *series, const Timeline *timeline,
                                const RecentWindow *window)
{
	const RevisionOutcome *last = &LAST(timeline->outcomes);
	if (last->age) {
		series->remark = last->age == 1 ? "absent from the newest run"
		                                : keepf("absent from the newest %zu runs", last->age);
		return SERIES_ABSENT;
	}
	if (!last->measured || last->failures || last->impossible) {
		series->remark = keepf("failed or unmeasured: %s", failure_text(last));
		return SERIES_FAILED;
	}
	Newest newest = newest_of(timeline, window, 0);
	if (newest.kind != NEWEST_USUAL)
		series->remark = describe_newest(&newest);
	if (newest.kind >= NEWEST_SUSPECT)
		return SERIES_OUTLYING;
	return can_find_shifts(timeline->values.at, timeline->values.n) ? SERIES_STEADY
	                                                                : SERIES_TOO_SHORT;
}

static void judge(ShownSeries *series, const Timeline *timeline, const RecentWindow *window)
{
	static const SeriesState by_tone[] = {SERIES_WORSE, SERIES_CHANGED, SERIES_BETTER,
	                                      SERIES_STEADY};
	SeriesState newest = judge_newest(series, timeline, window);
	if (timeline_has_ended(timeline, window)) {
		series->state = SERIES_ENDED;
		return;
	}
	SeriesState level = by_tone[find_movement(series, timeline, window) - TONE_BAD];
	series->state = level < newest ? level : newest;
	series->has_failed = newest == SERIES_FAILED;
}

static void add_series(void *taker, Timeline *timeline)
{
	ShownHistory *history = taker;
	RecentWindow window = {.points = history->options.recent, .least = DEFAULT_LEAST_CHANGE};
	if (!timeline->fitted)
		timeline_find_levels(timeline, window.least);
	if (!timeline_is_of_note(timeline))
		return;
	ShownSeries series = {
	    .metric = keep(str(timeline->metric)),
	    .better = timeline->better,
	    .place = history->series.n,
	    .identity = timeline->identity,
	    .branch = keepf("%s%s%s", str(timeline->branch).p,
	                    timeline->branch && *timeline->branch && timeline->host ? ", " : "",
	                    str(timeline->host).p)};
	for (const RevisionOutcome *run = timeline->outcomes.at; run < END(timeline->outcomes); run++) {
		double level = isnan(run->value) ? NAN : timeline->fitted[run->index];
		PUSH(series.points, (ShownPoint){run->value, level, show_revision(history, run)});
	}
	for (const Shift *shift = timeline->shifts.at; shift < END(timeline->shifts); shift++) {
		const size_t *places = timeline->points.at;
		ShownStep step = {.first = places[shift->first],
		                  .last = places[shift->last],
		                  .revision = series.points.at[places[shift->first]].revision,
		                  .previous = series.points.at[places[shift->first - 1]].revision,
		                  .age = timeline_point(timeline, shift->first)->age,
		                  .before = shift->before,
		                  .after = shift->after,
		                  .tone = tone_of(series.better, shift->before, shift->after)};
		PUSH(series.steps, step);
	}
	judge(&series, timeline, &window);
	series.values = timeline->values;
	timeline->values = (Doubles){0};
	PUSH(history->series, series);
}

static void read_results(ShownHistory *shown, Table *input)
{
	HistoryOptions options = {.metrics = shown->options.metrics,
	                          .recent = shown->options.recent,
	                          .takes_unknown = true,
	                          .keeps_nulls = true,
	                          .take = add_series,
	                          .taker = shown};
	Labels labels = history_labels(options);
	for (size_t i = 0; i < input->rows; i++)
		labels_add(&labels, table_record(input, i), 0);
	options.labels = &labels;
	History history;
	history_start(&history, options);
	labels_release(&labels);
	for (size_t i = 0; i < input->rows; i++)
		history_add(&history, table_record(input, i));
	history_finish(&history);
	metric_set_report(history.metrics, false, NULL);
	history_release(&history);
}

/* The user's own fields in the identities, ending in NULL. The caller frees them. */
static Strings own_labels(const ShownHistory *history)
{
	Strings labels = {0};
	for (const ShownSeries *series = history->series.at; series < END(history->series); series++) {
		for (size_t i = 0; i < series->identity->fields.n && labels.n < MOST_MORE_LABELS; i++) {
			Str name = series->identity->fields.at[i].name;
			if (!is_identity_field(name) && !is_listed(labels, name.p) &&
			    !is_one_of(name, WORDS("metric", "input_metric", "branch")))
				PUSH(labels, name.p);
		}
	}
	PUSH(labels, NULL);
	return labels;
}

static void name_series(ShownHistory *history)
{
	Strings labels = own_labels(history);
	RowNames names = {.more = labels.at};
	Buf measure = {0};
	for (const ShownSeries *series = history->series.at; series < END(history->series); series++) {
		/* A logged comparison has a metric of its own, which steptest renames. */
		const char *parts[] = {field_keep(record_get(series->identity, "metric")),
		                       field_keep(record_get(series->identity, "input_metric")),
		                       series->branch, series->metric};
		measure.n = 0;
		for (size_t i = 0; i < COUNT(parts); i++)
			buf_printf(&measure, "%s%s", measure.n && *parts[i] ? ", " : "", parts[i]);
		row_names_add(&names, series->identity, NULL, buf_str(&measure));
	}
	for (size_t i = 0; i < history->series.n; i++) {
		history->series.at[i].name = row_name_own(&names, i);
		if (history->options.title)
			history->series.at[i].anchor = row_anchor(history->options.title, &names, i);
	}
	history->shared = row_names_shared(&names);
	buf_release(&measure);
	row_names_release(&names);
	free(labels.at);
}

static int by_urgency(const void *left, const void *right)
{
	const ShownSeries *a = left, *b = right;
	int order = compare_sizes(a->state, b->state);
	order = order ? order : compare_doubles(b->moved, a->moved);
	return order ? order : compare_sizes(a->place, b->place);
}

ShownHistory shown_history_read(Table *input, InputKind kind, ShownOptions options)
{
	ShownHistory history = {.options = options};
	if (kind == INPUT_POINTS)
		read_points(input, options.metrics, add_series, &history);
	else
		read_results(&history, input);
	name_series(&history);
	if (history.series.n)
		qsort(history.series.at, history.series.n, sizeof *history.series.at, by_urgency);
	return history;
}

void shown_history_release(ShownHistory *history)
{
	for (ShownSeries *series = history->series.at; series < END(history->series); series++) {
		free(series->points.at);
		free(series->values.at);
		free(series->steps.at);
	}
	free(history->series.at);
	free(history->revisions.at);
}

const char *step_text(const ShownStep *step)
{
	double change = change_pct_of(step->before, step->after);
	return isnan(change) ? "from 0" : change_text(change);
}

const char *series_caption(const ShownSeries *series)
{
	const char *title = metric_title(str(series->metric));
	return series->better ? keepf("%s, %s is better", title, better_word(series->better)) : title;
}
