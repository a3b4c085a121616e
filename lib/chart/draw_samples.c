/* The samples of the first metric, a row for each arm: every value, the middle half and the median.
 * The arms of one subject share an axis. With no arms, the subjects are the rows. */
#include <math.h>

#include "base/arithmetic.h"
#include "chart/draw.h"
#include "chart/lettering.h"
#include "chart/rows.h"
#include "records/directions.h"
#include "report/figure.h"
#include "stats/summary.h"

enum { MOST_ROWS = 36, ROOMY_ROWS = 8, TALL_ROW = 52, SHORT_ROW = 30, TICK_SPACING = 76 };

typedef struct {
	const SampleSets *samples;
	Str metric;
	VEC(const Distribution *) rows;
	size_t shown;
	ShortNames names;
	double plot_height;
	RowLayout layout;
	bool any_logarithmic;
} SamplesChart;

static const SampleSet *set_at(const SamplesChart *chart, size_t row)
{
	return &chart->samples->sets.at[chart->rows.at[row]->set];
}

static const char *name_at(const SamplesChart *chart, size_t row)
{
	const SampleSet *set = set_at(chart, row);
	return samples_have_arms(chart->samples) ? chart->samples->arms.keys.at[set->arm].p
	                                         : short_name(&chart->names, set->subject);
}

static void add_count(Buf *text, size_t count, const char *what)
{
	if (!count)
		return;
	buf_separate(text, ", ");
	buf_printf(text, "%s %s", count_text(count), what);
}

static const char *figure_at(const SamplesChart *chart, size_t row)
{
	const Doubles *values = &chart->rows.at[row]->values;
	const SampleSet *set = set_at(chart, row);
	Buf text = {0};
	if (values->n)
		buf_printf(&text, "%s, n = %s",
		           quantity_text(chart->metric, quantile_of_sorted(values->at, values->n, 0.5)),
		           count_text(values->n));
	add_count(&text, set->failed, "failed");
	add_count(&text, chart->rows.at[row]->impossible, "impossible");
	add_count(&text, set->skipped, "skipped");
	add_count(&text, set->unclear, "of unclear status");
	return text.n ? buf_keep(&text) : "no value";
}

/* In dots from the middle. A tall stack is mixed, or its rising values would draw a curve. */
static double stack_offset(size_t place, size_t count)
{
	enum { SHORT_STACK = 7 };
	if (count > SHORT_STACK)
		return scattered(place) * (double)count;
	double outward = ceil((double)place / 2);
	return place % 2 ? outward : -outward;
}

/* Values that would overlap are stacked outward from the row's middle, so its thickness shows how
 * many there are. */
static void draw_swarm(Canvas *canvas, const Axis *axis, const Doubles *values, Box row, Ink ink)
{
	enum { FEW_VALUES = 60 };
	double radius = values->n <= FEW_VALUES ? 2.6 : 1.6;
	Spot *spots = xcalloc(values->n, sizeof *spots);
	size_t tallest = 1;
	for (size_t start = 0, end = 0; start < values->n; start = end) {
		double first = axis_place(axis, values->at[start]);
		while (end < values->n && axis_place(axis, values->at[end]) < first + 2 * radius)
			end++;
		for (size_t i = 0; i < end - start; i++)
			spots[start + i] =
			    (Spot){axis_place(axis, values->at[start + i]), stack_offset(i, end - start)};
		tallest = end - start > tallest ? end - start : tallest;
	}
	double pitch = fmin(2 * radius, (row.bottom - row.top - 2 * radius) / (double)tallest);
	for (size_t i = 0; i < values->n; i++)
		spots[i].y = (row.top + row.bottom) / 2 + spots[i].y * pitch;
	canvas_crowd(canvas, spots, values->n, (Ink){ink.colour, MARK_DOT}, radius);
	free(spots);
}

static void draw_row(Canvas *canvas, const SamplesChart *chart, const Axis *axis, size_t row,
                     Ink ink)
{
	const Doubles *values = &chart->rows.at[row]->values;
	const SampleSet *set = set_at(chart, row);
	canvas_begin_hint(canvas, keepf("%s\n%s", name_at(chart, row), figure_at(chart, row)));
	const char *figure = figure_at(chart, row), *name = name_at(chart, row);
	if (!samples_have_arms(chart->samples))
		name = short_name_within(&chart->names, set->subject,
		                         row_name_room(canvas, &chart->layout, figure));
	double y =
	    row_draw_texts(canvas, &chart->layout, name, figure, set->failed ? "strong bad" : "soft");
	if (values->n) {
		double half = chart->plot_height / 2 - TEXT_DROP;
		double median = axis_place(axis, quantile_of_sorted(values->at, values->n, 0.5));
		Box middle = {axis_place(axis, quantile_of_sorted(values->at, values->n, 0.25)), y - half,
		              axis_place(axis, quantile_of_sorted(values->at, values->n, 0.75)), y + half};
		canvas_box(canvas, middle, keepf("band %s", ink.colour));
		draw_swarm(canvas, axis, values, middle, ink);
		canvas_line(canvas, (Spot){median, middle.top}, (Spot){median, middle.bottom}, "thick");
	}
	canvas_end_hint(canvas);
}

static void draw_panel(Canvas *canvas, SamplesChart *chart, size_t start, size_t end)
{
	Extent extent = NO_EXTENT;
	for (size_t row = start; row < end; row++) {
		const Doubles *values = &chart->rows.at[row]->values;
		if (values->n) {
			extent_add(&extent, values->at[0]);
			extent_add(&extent, LAST(*values));
		}
	}
	Axis axis = axis_around(extent, extent_is_wide(extent));
	chart->any_logarithmic |= axis.logarithmic;
	axis.from = chart->layout.left;
	axis.to = chart->layout.right;
	if (extent.least <= extent.most)
		axis_tick_quantity(&axis, chart->metric, (axis.to - axis.from) / TICK_SPACING + 1);
	Box plot = {axis.from, canvas->y, axis.to,
	            canvas->y + chart->layout.height * (double)(end - start)};
	axis_draw_below(&axis, canvas, plot);
	double below = canvas->y;
	canvas->y = plot.top;
	bool inks_arms = samples_have_arms(chart->samples) && end - start <= SERIES_INKS;
	for (size_t row = start; row < end; row++)
		draw_row(canvas, chart, &axis, row, series_ink(inks_arms ? row - start : 0));
	canvas->y = below + TEXT_DROP;
}

static void draw_panels(Canvas *canvas, SamplesChart *chart)
{
	const RowNames *subjects = &chart->samples->subjects;
	if (!samples_have_arms(chart->samples) || subjects->rows == 1) {
		draw_panel(canvas, chart, 0, chart->shown);
		return;
	}
	for (size_t start = 0, end = 0; start < chart->shown; start = end) {
		size_t subject = set_at(chart, start)->subject;
		while (end < chart->shown && set_at(chart, end)->subject == subject)
			end++;
		canvas_subheading(canvas, row_name_own(subjects, subject));
		draw_panel(canvas, chart, start, end);
	}
}

static void lay_out(SamplesChart *chart, const Canvas *canvas)
{
	double names = 0, figures = 0;
	for (size_t row = 0; row < chart->shown; row++) {
		names = fmax(names, text_width(str(name_at(chart, row))));
		figures = fmax(figures, text_width(str(figure_at(chart, row))));
	}
	chart->plot_height = chart->shown <= ROOMY_ROWS ? TALL_ROW : SHORT_ROW;
	chart->layout = row_layout(canvas, names, figures, chart->plot_height);
}

static const char *subtitle_of(const SamplesChart *chart)
{
	const RowNames *subjects = &chart->samples->subjects;
	Buf text = {0};
	if (subjects->rows > 1)
		buf_puts(&text, short_names_shared(&chart->names));
	else if (samples_have_arms(chart->samples))
		buf_puts(&text, row_name_whole(subjects, 0));
	if (metric_better(chart->metric)) {
		buf_separate(&text, " · ");
		buf_printf(&text, "%s is better", better_word(metric_better(chart->metric)));
	}
	return buf_keep(&text);
}

static void note_hidden_rows(Canvas *canvas, const SamplesChart *chart)
{
	size_t hidden = chart->rows.n - chart->shown, failed = 0;
	for (size_t row = chart->shown; row < chart->rows.n; row++)
		failed += set_at(chart, row)->failed;
	if (hidden)
		canvas_note(canvas,
		            keepf("Not shown: %s more row%s%s.", count_text(hidden), plural(hidden),
		                  failed ? keepf(", with %s failed runs", count_text(failed)) : ""));
}

void draw_samples(Buf *out, const SampleSets *samples, const ChartStyle *style)
{
	SamplesChart chart = {.samples = samples, .metric = samples->metrics.keys.at[0]};
	chart.names = short_names_for(&samples->subjects, NULL, samples->subjects.rows);
	for (size_t i = 0; i < samples->distributions.n; i++)
		if (samples->distributions.at[i].metric == 0)
			PUSH(chart.rows, &samples->distributions.at[i]);
	chart.shown = size_min(chart.rows.n, MOST_ROWS);
	Canvas canvas =
	    chart_start(style, keepf("Samples of %s", metric_title(chart.metric)), subtitle_of(&chart));
	lay_out(&chart, &canvas);
	draw_panels(&canvas, &chart);
	canvas_note(&canvas, keepf("A dot is a sample, the box their middle half, the line and the "
	                           "figure their median.%s",
	                           chart.any_logarithmic ? " The axis is logarithmic." : ""));
	note_hidden_rows(&canvas, &chart);
	canvas_finish(&canvas, out, style->whole_file);
	free(chart.rows.at);
}
