/* A series over time: its points, its levels, and a label on each step that has room for one. */
#include <math.h>

#include "base/arithmetic.h"
#include "chart/draw.h"
#include "chart/flags.h"
#include "chart/lettering.h"
#include "report/figure.h"
#include "stats/sort.h"

enum { MOST_PANELS = 8, ALONE_HEIGHT = 240, PANEL_HEIGHT = 120, MOST_DOTS = 60 };
enum { VALUE_SPACING = 27, DATE_SPACING = 75 };

static const ShownRevision *revision_at(const HistoryPlot *plot, size_t point)
{
	return plot->series->points.at[point].revision;
}

static double point_x(const HistoryPlot *plot, size_t point)
{
	return axis_place(&plot->x, plot->dated ? revision_at(plot, point)->seconds : (double)point);
}

/* A time axis needs every point to be later than the one before. */
static bool dates_rise(const HistoryPlot *plot)
{
	for (size_t i = 1; i < plot->series->points.n; i++)
		if (!(revision_at(plot, i)->seconds > revision_at(plot, i - 1)->seconds))
			return false;
	return plot->series->points.n > 1;
}

/* A name is cut only if it would fill the chart: the axis leaves out labels that would touch. */
static const char *point_name(const HistoryPlot *plot, size_t point)
{
	return text_fit(revision_at(plot, point)->name, (plot->box.right - plot->box.left) * 2 / 3);
}

static void set_x_axis(HistoryPlot *plot)
{
	size_t n = plot->series->points.n;
	double room = (plot->box.right - plot->box.left) / DATE_SPACING + 1;
	plot->dated = dates_rise(plot);
	if (plot->dated) {
		plot->x =
		    (Axis){.low = revision_at(plot, 0)->seconds, .high = revision_at(plot, n - 1)->seconds};
		axis_tick_dates(&plot->x, room);
	} else {
		plot->x = (Axis){.low = n > 1 ? 0 : -0.5, .high = n > 1 ? (double)(n - 1) : 0.5};
		axis_tick_quantity(&plot->x, STR(""), room);
		size_t kept = 0;
		for (size_t i = 0; i < plot->x.tick_count; i++) {
			double point = plot->x.ticks[i].value;
			if (point == floor(point))
				plot->x.ticks[kept++] = (Tick){point, point_name(plot, (size_t)point)};
		}
		plot->x.tick_count = kept;
	}
	plot->x.from = plot->box.left + TEXT_DROP;
	plot->x.to = plot->box.right - TEXT_DROP;
}

static void set_y_axis(HistoryPlot *plot)
{
	Extent extent = NO_EXTENT;
	for (size_t i = 0; i < plot->series->points.n; i++) {
		extent_add(&extent, plot->series->points.at[i].value);
		extent_add(&extent, plot->series->points.at[i].level);
	}
	plot->y = axis_around(extent, extent_is_wide(extent));
	if (extent.least <= extent.most)
		axis_tick_quantity(&plot->y, str(plot->series->metric), plot->height / VALUE_SPACING + 1);
}

/* A label points away from the nearer of the steps beside it. */
static bool has_more_room_before(const HistoryPlot *plot, size_t number)
{
	const ShownSeries *series = plot->series;
	double x = point_x(plot, series->steps.at[number].first);
	double before = number ? point_x(plot, series->steps.at[number - 1].first) : -INFINITY;
	if (number + 1 == series->steps.n)
		return !number && x > (plot->box.left + plot->box.right) / 2;
	return x - before > point_x(plot, series->steps.at[number + 1].first) - x;
}

static void flag_step(Flags *flags, const HistoryPlot *plot, size_t number)
{
	static const char *const colours[] = {"bad", "doubtful", "good"};
	const ShownStep *step = &plot->series->steps.at[number];
	const char *change = step_text(step);
	const char *colour = colours[step->tone - TONE_BAD];
	double x = point_x(plot, step->first);
	bool leftward = has_more_room_before(plot, number);
	if (!*revision_at(plot, step->first)->commit ||
	    !flags_add(flags, keepf("%s %s", change, point_name(plot, step->first)), colour, x,
	               leftward))
		flags_add(flags, change, colour, x, leftward);
}

/* The newest step is labelled first, then the largest. */
static Flags flag_steps(const HistoryPlot *plot, double width)
{
	const ShownSeries *series = plot->series;
	Flags flags = {.width = width};
	double *keys = xcalloc(series->steps.n, sizeof *keys);
	for (size_t i = 0; i < series->steps.n; i++) {
		const ShownStep *step = &series->steps.at[i];
		double size = axis_fraction(&plot->y, step->after) - axis_fraction(&plot->y, step->before);
		keys[i] = i + 1 == series->steps.n ? -INFINITY : -fabs(size);
	}
	Ranked *order = sorted_with_places(keys, series->steps.n);
	for (size_t i = 0; i < series->steps.n && i < MOST_FLAGS; i++)
		flag_step(&flags, plot, order[i].index);
	free(order);
	free(keys);
	return flags;
}

static void draw_points(Canvas *canvas, const HistoryPlot *plot)
{
	const double dot_radius = 3, gap_radius = 3.5;
	const ShownSeries *series = plot->series;
	Spot *values = xcalloc(series->points.n, sizeof *values);
	Spot *gaps = xcalloc(series->points.n, sizeof *gaps);
	size_t value_count = 0, gap_count = 0;
	for (size_t i = 0; i < series->points.n; i++) {
		double value = series->points.at[i].value;
		if (isnan(value))
			gaps[gap_count++] = (Spot){point_x(plot, i), plot->box.bottom};
		else
			values[value_count++] = (Spot){point_x(plot, i), axis_place(&plot->y, value)};
	}
	if (value_count <= MOST_DOTS)
		canvas_crowd(canvas, values, value_count, (Ink){"soft", MARK_DOT}, dot_radius);
	else
		canvas_polyline(canvas, values, value_count, "plain");
	canvas_crowd(canvas, gaps, gap_count, (Ink){"bad", MARK_DOWN}, gap_radius);
	free(values);
	free(gaps);
}

/* A level runs on to the first point of the next, and there goes straight up or down. */
static void draw_levels(Canvas *canvas, const HistoryPlot *plot)
{
	const ShownSeries *series = plot->series;
	VEC(Spot) line = {0};
	for (size_t i = 0, next_step = 0; i < series->points.n; i++) {
		if (isnan(series->points.at[i].level))
			continue;
		Spot at = {point_x(plot, i), axis_place(&plot->y, series->points.at[i].level)};
		while (next_step < series->steps.n && series->steps.at[next_step].last < i)
			next_step++;
		bool jumps = next_step < series->steps.n && series->steps.at[next_step].first == i &&
		             series->steps.at[next_step].last == i;
		Spot corner = {at.x, line.n ? LAST(line).y : at.y};
		bool extends = line.n > 1 && line.at[line.n - 2].y == corner.y;
		if (extends && (jumps || at.y == corner.y))
			line.n--;
		if (jumps)
			PUSH(line, corner);
		PUSH(line, at);
	}
	canvas_polyline(canvas, line.at, line.n, "thick");
	free(line.at);
}

size_t draw_series(Canvas *canvas, HistoryPlot *plot)
{
	set_y_axis(plot);
	plot->box.left = fmax(plot->margin + axis_label_width(&plot->y) + LABEL_GAP, plot->least_left);
	plot->box.right = canvas->width - plot->margin;
	set_x_axis(plot);
	Flags flags = flag_steps(plot, canvas->width);
	int lanes = flags.lanes > plot->least_lanes ? flags.lanes : plot->least_lanes;
	plot->y.to = plot->box.top = canvas->y + lanes * LINE_HEIGHT + TEXT_DROP;
	plot->y.from = plot->box.bottom = plot->box.top + plot->height;
	axis_draw_left(&plot->y, canvas, plot->box);
	axis_draw_below(&plot->x, canvas, plot->box);
	flags_draw(&flags, canvas, plot->box);
	draw_points(canvas, plot);
	draw_levels(canvas, plot);
	return plot->series->steps.n - flags.count;
}

void draw_level_outline(Buf *out, const ShownSeries *series, double width)
{
	enum { SAMPLES = 40, HEIGHT = 24, INSET = 2 };
	HistoryPlot plot = {series, .height = HEIGHT};
	set_y_axis(&plot);
	plot.y.from = HEIGHT - INSET;
	plot.y.to = INSET;
	Spot line[SAMPLES + 1] = {0};
	size_t n = 0;
	for (size_t i = 0; i <= SAMPLES; i++) {
		double level = series->points.at[i * (series->points.n - 1) / SAMPLES].level;
		Spot at = {round(width * (double)i / SAMPLES), round(axis_place(&plot.y, level))};
		if (isnan(level))
			continue;
		if (n > 1 && line[n - 2].y == at.y && line[n - 1].y == at.y)
			n--;
		line[n++] = at;
	}
	Canvas canvas = {.width = width, .y = HEIGHT - LABEL_GAP};
	buf_puts(&canvas.description, "Its level");
	canvas_polyline(&canvas, line, n, "thick");
	canvas_finish(&canvas, out, false);
}

static void draw_panel(Canvas *canvas, const ShownSeries *series, double height)
{
	enum { ALIGNED_LEFT = 72 };
	size_t unlabelled = draw_series(
	    canvas, &(HistoryPlot){series, height, CHART_MARGIN, .least_left = ALIGNED_LEFT});
	if (unlabelled)
		canvas_note(canvas, keepf("%zu more step%s, with no room for a label.", unlabelled,
		                          plural(unlabelled)));
	if (series->state == SERIES_TOO_SHORT)
		canvas_note(canvas, "There are too few points to tell a step from noise.");
	if (series->remark)
		canvas_note(canvas, keepf("%s.", capitalised(series->remark)));
}

void draw_history(Canvas *canvas, const Contents *contents)
{
	const ShownHistory *history = &contents->history;
	const ShownSeries *all = history->series.at;
	size_t n = history->series.n, shown = size_min(n, MOST_PANELS);
	if (n == 1)
		canvas_heading(canvas, all->name, series_caption(all));
	else
		canvas_heading(canvas, keepf("History of %zu series", n), history->shared);
	for (size_t i = 0; i < shown; i++) {
		if (n > 1) {
			canvas_subheading(canvas, all[i].name);
			canvas_note(canvas, series_caption(&all[i]));
			canvas->y += TEXT_DROP;
		}
		draw_panel(canvas, &all[i], n == 1 ? ALONE_HEIGHT : PANEL_HEIGHT);
	}
	canvas_note(canvas, "The results are grey, and the bold line is their level.");
	if (shown < n)
		canvas_note(
		    canvas,
		    keepf("Not shown: %zu more series. Those that changed lately come first.", n - shown));
}
