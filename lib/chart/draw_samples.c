/* The samples of the first metric, a row for each arm: every value, the middle half and the median.
 * The arms of one benchmark share an axis. With no arms, the benchmarks are the rows. */
#include <math.h>

#include "base/arithmetic.h"
#include "chart/abridge.h"
#include "chart/draw.h"
#include "chart/rows.h"
#include "records/directions.h"
#include "report/figure.h"

enum { MOST_ROWS = 36, ROOMY_ROWS = 8, TALL_ROW = 52, SHORT_ROW = 30, TICK_SPACING = 76 };

typedef struct {
	const Samples *samples;
	const Distribution *rows;
	size_t count, shown;
	Str metric;
	LabelSet arm_labels; /* none if there are no arms */
	ShortNames brief;
	double plot_height;
	RowLayout layout;
	bool any_logarithmic;
} SamplesChart;

static const char *figure_of(const SamplesChart *chart, const Distribution *row)
{
	Doubles values = row->values;
	Buf text = {0};
	if (values.n)
		buf_printf(&text, "%s, n = %zu",
		           quantity_text(chart->metric, quantile_of_sorted(values.at, values.n, 0.5)),
		           values.n);
	add_sample_losses(&text, chart->samples, row);
	return buf_keep(&text);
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

static void draw_row(Canvas *canvas, const SamplesChart *chart, const Axis *axis, size_t row)
{
	const Samples *samples = chart->samples;
	const Doubles *values = &chart->rows[row].values;
	const Label *arms = row_names_label(&samples->names, "arm");
	bool inks_arms = label_number(arms, row) && arms->values.keys.n <= SERIES_INKS + 1;
	Ink ink = series_ink(inks_arms ? label_number(arms, row) - 1 : 0);
	canvas_begin_hint(canvas, keepf("%s\n%s", row_name_whole(&samples->names, row),
	                                chart->layout.figures.at[row]));
	bool failed = samples->all.subjects.at[chart->rows[row].subject].failed > 0;
	double y = row_draw_texts(canvas, &chart->layout, row, failed ? "strong bad" : "soft");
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
		const Doubles *values = &chart->rows[row].values;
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
	for (size_t row = start; row < end; row++)
		draw_row(canvas, chart, &axis, row);
	canvas->y = below + TEXT_DROP;
}

static void draw_panels(Canvas *canvas, SamplesChart *chart)
{
	const RowNames *names = &chart->samples->names;
	LabelSet benchmark = chart->arm_labels ? chart->brief.labels & ~chart->arm_labels : 0;
	for (size_t start = 0, end = 0; start < chart->shown; start = end) {
		while (end < chart->shown && chart->rows[end].ranking == chart->rows[start].ranking)
			end++;
		if (benchmark)
			canvas_subheading(canvas, row_name(names, start, benchmark));
		draw_panel(canvas, chart, start, end);
	}
}

static void note_hidden_rows(Canvas *canvas, const SamplesChart *chart)
{
	size_t hidden = chart->count - chart->shown, failed = 0;
	for (size_t row = chart->shown; row < chart->count; row++)
		failed += chart->samples->all.subjects.at[chart->rows[row].subject].failed;
	if (hidden)
		canvas_note(canvas, keepf("Not shown: %zu more row%s%s.", hidden, plural(hidden),
		                          failed ? keepf(", with %zu failed runs", failed) : ""));
}

void draw_samples(Canvas *canvas, const Contents *contents)
{
	const Samples *samples = &contents->samples;
	const RowNames *names = &samples->names;
	SamplesChart chart = {.samples = samples,
	                      .rows = samples->rows.at,
	                      .metric = sample_metric(samples, samples->rows.at),
	                      .arm_labels =
	                          samples->has_arms ? labels_of(names, WORDS("arm", "level")) : 0};
	while (chart.count < samples->rows.n && chart.rows[chart.count].metric == chart.rows[0].metric)
		chart.count++;
	chart.shown = size_min(chart.count, MOST_ROWS);
	LabelSet metric = labels_of(names, WORDS("metric"));
	chart.brief = short_names_for(names, NULL, chart.count);
	chart.brief.labels &= ~metric;
	for (size_t row = 0; row < chart.shown; row++) {
		PUSH(chart.layout.names, chart.arm_labels ? row_name(names, row, chart.arm_labels)
		                                          : short_name(&chart.brief, row));
		PUSH(chart.layout.figures, figure_of(&chart, &chart.rows[row]));
	}
	const char *subtitle = row_names_shared_of(names, ~(chart.arm_labels | metric));
	Better better = metric_better(chart.metric);
	if (better)
		subtitle = keepf("%s%s%s is better", subtitle, *subtitle ? " · " : "", better_word(better));
	canvas_heading(canvas, keepf("Samples of %s", metric_title(chart.metric)), subtitle);
	chart.plot_height = chart.shown <= ROOMY_ROWS ? TALL_ROW : SHORT_ROW;
	rows_lay_out(&chart.layout, canvas, chart.plot_height);
	draw_panels(canvas, &chart);
	canvas_note(canvas, keepf("A dot is a sample, the box their middle half, the line and the "
	                          "figure their median.%s",
	                          chart.any_logarithmic ? " The axis is logarithmic." : ""));
	note_hidden_rows(canvas, &chart);
	rows_release(&chart.layout);
}
