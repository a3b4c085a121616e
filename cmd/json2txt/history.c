/* Results over time: a sparkline for each series, with its steps under it. */
#include <math.h>

#include "base/arithmetic.h"
#include "base/date.h"
#include "base/number.h"
#include "chart/wording.h"
#include "common_fields.h"
#include "history/history.h"
#include "report/figure.h"
#include "stats/summary.h"
#include "views.h"

/* A sparkline takes a quarter of the screen, within these numbers of columns. */
enum { SPARKS_ACROSS = 4, LEAST_SPARK = 10, MOST_SPARK = 80 };
enum { DAY_LENGTH = sizeof "2026-12-25" - 1 };
/* A sparkline spans at least this share of its level, so that a flat series looks flat. */
static const double least_span = 0.05;

typedef struct {
	Str metric;
	Better better;
	double before, after;
	bool is_ramp;
	Str commit, date;
	size_t index;
} Step;

static void add_columns(TextGrid *grid)
{
	grid_add_column(grid, STR("series"), COLUMN_LABEL, NEED_UTMOST);
	grid_add_column(grid, STR("metric"), COLUMN_TEXT, NEED_UTMOST);
	grid_add_column(grid, STR("oldest first"), COLUMN_PICTURE, NEED_UTMOST);
	grid_add_column(grid, STR("latest"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(grid, STR("min"), COLUMN_NUMBER, NEED_LOW);
	grid_add_column(grid, STR("max"), COLUMN_NUMBER, NEED_LOW);
	grid_add_column(grid, STR("n"), COLUMN_NUMBER, NEED_MIDDLE);
}

static Interval range_of(const double *values, size_t n)
{
	Interval range = {NAN, NAN};
	for (size_t i = 0; i < n; i++)
		range = (Interval){fmin(range.low, values[i]), fmax(range.high, values[i])};
	return range;
}

/* Where there are more values than columns, each column has the median of its share. */
static void add_sparkline(Buf *out, const Doubles *values)
{
	size_t room = size_max(screen_width() / SPARKS_ACROSS, LEAST_SPARK);
	size_t width = size_min(size_min(room, MOST_SPARK), values->n);
	double heights[MOST_SPARK];
	for (size_t i = 0; i < width; i++) {
		size_t first = i * values->n / width, end = (i + 1) * values->n / width;
		heights[i] = median_of(values->at + first, end - first);
	}
	Interval range = range_of(heights, width);
	double middle = range.low / 2 + range.high / 2;
	double span = fmax(range.high - range.low, least_span * fabs(middle));
	for (size_t i = 0; i < width; i++)
		buf_puts(out, bar_glyph(span > 0 ? 0.5 + (heights[i] - middle) / span : 0));
}

static void add_series(TextGrid *grid, Str title, Str metric, const Doubles *values)
{
	Interval range = range_of(values->at, values->n);
	grid_add_text(grid, title, INK_PLAIN);
	grid_add_text(grid, metric, INK_PLAIN);
	add_sparkline(&grid->cell, values);
	grid_end_cell(grid, INK_PLAIN);
	grid_add_figure(grid, metric, values->n ? LAST(*values) : NAN, USUAL_DIGITS, INK_BOLD);
	grid_add_figure(grid, metric, range.low, GLANCE_DIGITS, INK_PLAIN);
	grid_add_figure(grid, metric, range.high, GLANCE_DIGITS, INK_PLAIN);
	buf_printf(&grid->cell, "%zu", values->n);
	grid_end_cell(grid, INK_PLAIN);
}

static void add_step(TextGrid *grid, const Step *step)
{
	Buf *out = &grid->cell;
	if (step->before != 0 && isfinite(step->after / step->before)) {
		number_format_change(out, (step->after - step->before) / fabs(step->before) * 100);
		buf_char(out, ' ');
	}
	buf_puts(out, step->is_ramp ? "gradually from " : "at ");
	if (step->commit.n)
		buf_add(out, commit_abbreviated(step->commit));
	if (step->date.n)
		buf_printf(out, "%s%.*s", step->commit.n ? ", " : "",
		           STR_ARG(start_within(step->date, DAY_LENGTH)));
	if (!step->commit.n && !step->date.n)
		buf_printf(out, "point %zu", step->index);
	buf_puts(out, ": ");
	add_figure(out, step->metric, step->before, USUAL_DIGITS);
	buf_puts(out, " to ");
	add_figure(out, step->metric, step->after, USUAL_DIGITS);
	bool is_better = step->better == (step->after < step->before ? BETTER_LOWER : BETTER_HIGHER);
	if (step->better)
		buf_puts(out, is_better ? ", better" : ", worse");
	spell_units(out);
	TextInk worse = step->better ? INK_BAD : INK_PLAIN;
	grid_end_note(grid, is_better ? INK_GOOD : worse);
}

static void add_lost_run(TextGrid *grid, const char *status, const char *reason)
{
	buf_puts(&grid->cell, "its last run failed or has no value");
	if (reason || status)
		buf_printf(&grid->cell, ": %s", reason ? reason : status);
	grid_end_note(grid, INK_BAD);
}

static void add_timeline(TextGrid *grid, Timeline *timeline, Words common)
{
	timeline_find_levels(timeline, DEFAULT_LEAST_CHANGE);
	Buf title = {0};
	add_identity(&title, timeline->identity, common);
	if (timeline->branch)
		buf_printf(&title, " on %s", timeline->branch);
	add_series(grid, buf_str(&title), str(timeline->metric), &timeline->values);
	buf_release(&title);
	for (size_t i = 0; i < timeline->shifts.n; i++) {
		const Shift *shift = &timeline->shifts.at[i];
		const Revision *revision = timeline_point(timeline, shift->first)->revision;
		add_step(grid, &(Step){str(timeline->metric), timeline->better, shift->before, shift->after,
		                       shift_is_ramp(shift), json_bare(revision->commit),
		                       json_bare(revision->date), shift->first});
	}
	const RevisionOutcome *latest = &LAST(timeline->outcomes);
	if (!latest->measured || latest->failures)
		add_lost_run(grid, latest->status, latest->reason);
}

static void add_timelines(TextGrid *grid, History *history, Words common, bool ended)
{
	bool needs_heading = ended;
	for (size_t i = 0; i < history->timelines.n; i++) {
		Timeline *timeline = &history->timelines.at[i];
		if (ended != (LAST(timeline->outcomes).age > 0))
			continue;
		if (needs_heading) {
			buf_puts(&grid->cell, "Not in the latest run");
			grid_end_heading(grid, INK_WARY);
		}
		needs_heading = false;
		add_timeline(grid, timeline, common);
	}
}

/* One run's samples may each have a date of their own, but they have one commit. A "date" that
 * gives no order is an ordinary field. */
static bool has_several_revisions(Table *table)
{
	const char *field = feed_saw(&table->feed, "commit") ? "commit" : "date", *first = NULL;
	bool several = false, ordered = true;
	while (ordered && feed_saw(&table->feed, field) && table_next(table)) {
		Str value = field_bare(record_get(&table->record, field));
		const Field *date = record_get(&table->record, "date");
		double seconds;
		ordered = field_is_null(date) || date->type == VALUE_NUMBER ||
		          date_parse(field_bare(date), &seconds);
		if (!first)
			first = keep(value);
		several |= !str_is(value, first);
	}
	table_rewind(table);
	return several && ordered;
}

bool show_history(Table *table, Strings metrics)
{
	if (!has_several_revisions(table))
		return false;
	History history;
	Labels labels = history_labels((HistoryOptions){.metrics = metrics});
	while (table_next(table))
		labels_add(&labels, &table->record, 0);
	table_rewind(table);
	history_start(&history, (HistoryOptions){.metrics = metrics, .labels = &labels});
	labels_release(&labels);
	while (table_next(table))
		history_add(&history, &table->record);
	history_finish(&history);
	bool shown = false;
	for (size_t i = 0; i < history.timelines.n; i++)
		shown |= history.timelines.at[i].outcomes.n > 1;
	TextGrid grid = {0};
	add_columns(&grid);
	if (shown) {
		CommonFields common = common_fields_of(table);
		write_title(str(common.title));
		add_timelines(&grid, &history, common.names, false);
		add_timelines(&grid, &history, common.names, true);
	}
	grid_write(&grid);
	grid_release(&grid);
	history_release(&history);
	return shown;
}

/* What steptest --points says of one series. */
typedef struct {
	const char *title, *metric;
	Doubles values;
	VEC(Step) steps;
	double level;
	bool ends_in_gap;
	const char *reason;
} Series;

static void add_point(Series *series, const Record *record)
{
	double value = record_number_or_nan(record, "value");
	double level = record_number_or_nan(record, "fitted");
	series->ends_in_gap = isnan(value);
	if (series->ends_in_gap) {
		const Field *reason = record_get(record, "reason");
		series->reason = field_is_null(reason) ? NULL : field_keep(reason);
		return;
	}
	Str shape = field_bare(record_get(record, "shape"));
	if (shape.n) {
		bool is_ramp = str_is(shape, "ramp");
		double change = fabs(series->level) * record_number_or_nan(record, "change_pct") / 100;
		PUSH(series->steps,
		     (Step){str(series->metric), better_parse(field_bare(record_get(record, "better"))),
		            series->level, is_ramp ? series->level + change : level, is_ramp,
		            str(field_keep(record_get(record, "commit"))),
		            str(field_keep(record_get(record, "date"))), series->values.n});
	}
	series->level = level;
	PUSH(series->values, value);
}

static Series start_series(const Record *record, Words common)
{
	Buf title = {0};
	add_identity(&title, record, common);
	if (!field_is_null(record_get(record, "branch")))
		buf_printf(&title, " on %s", field_keep(record_get(record, "branch")));
	return (Series){.title = buf_keep(&title), .metric = field_keep(record_get(record, "metric"))};
}

void show_points(Table *table)
{
	KeySpec spec = {0};
	key_spec_identity(&spec, NULL);
	for (Words field = WORDS("metric", "input_metric", "branch"); *field; field++)
		key_spec_add(&spec, *field);
	CommonFields common = common_fields_of(table);
	write_title(str(common.title));
	Map keys = {0};
	VEC(Series) all = {0};
	while (table_next(table)) {
		size_t number = map_intern(&keys, key_of(&spec, &table->record));
		if (number >= all.n)
			PUSH(all, start_series(&table->record, common.names));
		add_point(&all.at[number], &table->record);
	}
	TextGrid grid = {0};
	add_columns(&grid);
	for (size_t i = 0; i < all.n; i++) {
		Series *series = &all.at[i];
		add_series(&grid, str(series->title), str(series->metric), &series->values);
		for (size_t j = 0; j < series->steps.n; j++)
			add_step(&grid, &series->steps.at[j]);
		if (series->ends_in_gap)
			add_lost_run(&grid, NULL, series->reason);
		free(series->values.at);
		free(series->steps.at);
	}
	grid_write(&grid);
	grid_release(&grid);
	free(all.at);
	map_release(&keys);
	key_spec_release(&spec);
}
