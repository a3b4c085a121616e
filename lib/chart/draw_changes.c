/* A row for each change, with its interval and its limit, and with worse to the right. Rows past
 * the first few share one. */
#include <math.h>

#include "base/arithmetic.h"
#include "chart/legend.h"
#include "chart/lettering.h"
#include "chart/rows.h"
#include "report/figure.h"

enum { ROWS_OF_MANY = 25, ROW_HEIGHT = 22, STRIP_HEIGHT = 34, TICK_SPACING = 62, MARK_RADIUS = 4 };

typedef struct {
	const Findings *all;
	size_t shown;
	size_t directed; /* rows whose metric has a better side */
	ShortNames names;
	Axis axis;
	RowLayout layout;
} ChangesChart;

static const Finding *finding_at(const ChangesChart *chart, size_t place)
{
	return &chart->all->rows.at[chart->all->order.at[place]];
}

static Gauge gauge_at(const ChangesChart *chart, size_t place)
{
	return finding_gauge(chart->all, finding_at(chart, place));
}

/* What lies past the findings' scale runs off the end, with an arrow. */
static Axis axis_for(const ChangesChart *chart)
{
	const double limits_reached = 2;
	Extent extent = {0, 0};
	for (size_t i = 0; i < chart->all->rows.n; i++) {
		Gauge gauge = gauge_at(chart, i);
		double reach = fmax(gauge.farthest, limits_reached * gauge.limit);
		bool has_row = i < chart->shown;
		double points[] = {gauge.change, gauge.low, gauge.high, gauge.limit,
		                   gauge.limits_both_ways ? -gauge.limit : NAN};
		for (size_t point = 0; point < (has_row ? COUNT(points) : 1); point++)
			if (!isnan(points[point]))
				extent_add(&extent, clamped(points[point], -reach, reach));
	}
	return axis_around(extent, false);
}

/* Shades from the limit to the edge. The bands of neighbouring rows join. */
static void draw_limit(Canvas *canvas, const ChangesChart *chart, double limit, double edge,
                       double y)
{
	double half = chart->layout.name_lines ? LINE_HEIGHT / 2.0 - 1 : ROW_HEIGHT / 2.0;
	double x = axis_place(&chart->axis, limit);
	canvas_box(canvas, (Box){fmin(x, edge), y - half, fmax(x, edge), y + half}, "wash bad");
	canvas_line(canvas, (Spot){x, y - half}, (Spot){x, y + half}, "bad crowd");
}

static void draw_arrow(Canvas *canvas, Spot tip, double back, const char *colour)
{
	Spot head[] = {{tip.x + back, tip.y - back}, tip, {tip.x + back, tip.y + back}};
	canvas_polyline(canvas, head, COUNT(head), keepf("arrow thick %s", colour));
}

static void draw_gauge(Canvas *canvas, const ChangesChart *chart, Gauge gauge, double y, Ink ink)
{
	const Axis *axis = &chart->axis;
	canvas_line(canvas, (Spot){axis->from, y}, (Spot){axis->to, y}, "faint crowd");
	if (!isnan(gauge.limit))
		draw_limit(canvas, chart, gauge.limit, axis->to, y);
	if (!isnan(gauge.limit) && gauge.limits_both_ways)
		draw_limit(canvas, chart, -gauge.limit, axis->from, y);
	Spot at = {axis_place(axis, gauge.change), y};
	if (!isnan(gauge.low))
		canvas_line(canvas, (Spot){axis_place(axis, gauge.low), y},
		            (Spot){axis_place(axis, gauge.high), y}, keepf("thick %s", ink.colour));
	else if (!chart->all->has_intervals)
		canvas_line(canvas, (Spot){axis_place(axis, 0), y}, at, keepf("crowd %s", ink.colour));
	if (fmin(gauge.low, gauge.change) < axis->low)
		draw_arrow(canvas, (Spot){axis->from, y}, MARK_RADIUS + 1, ink.colour);
	if (fmax(gauge.high, gauge.change) > axis->high)
		draw_arrow(canvas, (Spot){axis->to, y}, -MARK_RADIUS - 1, ink.colour);
	if (gauge.change >= axis->low && gauge.change <= axis->high)
		canvas_mark(canvas, at, ink, MARK_RADIUS);
}

static void draw_row(Canvas *canvas, const ChangesChart *chart, size_t place)
{
	const Finding *finding = finding_at(chart, place);
	Ink ink = finding_ink(chart->all, finding);
	bool stands_out = chart->all->gate.judged && topic_tone(finding->topic) != TONE_PLAIN;
	canvas_begin_hint(canvas, finding_hint(chart->all, chart->all->order.at[place]));
	double y = row_draw_texts(canvas, &chart->layout, place,
	                          stands_out ? keepf("strong %s", ink.colour) : "soft");
	if (!isnan(finding->change_pct))
		draw_gauge(canvas, chart, gauge_at(chart, place), y, ink);
	else
		canvas_text(canvas, (Spot){chart->layout.left, y}, "halo soft",
		            text_fit(finding->remark, chart->layout.right - chart->layout.left));
	canvas_end_hint(canvas);
}

/* Returns how many of them have no change to draw. */
static size_t draw_other_rows(Canvas *canvas, const ChangesChart *chart)
{
	size_t others = chart->all->rows.n - chart->shown, n = 0;
	RowLayout strip = chart->layout;
	strip.height += STRIP_HEIGHT - ROW_HEIGHT;
	double y = row_draw_texts(canvas, &strip, chart->shown, "");
	PlacedFinding *placed = xcalloc(others, sizeof *placed);
	for (size_t i = chart->shown; i < chart->all->rows.n; i++) {
		double change = gauge_at(chart, i).change;
		double offset = scattered(i) * (STRIP_HEIGHT - 3 * MARK_RADIUS);
		if (!isnan(change))
			placed[n++] = (PlacedFinding){chart->all->order.at[i],
			                              {axis_place(&chart->axis, change), y + offset}};
	}
	draw_finding_marks(canvas, chart->all, placed, n);
	free(placed);
	return others - n;
}

static const char *subtitle_of(const ChangesChart *chart)
{
	Buf text = {0};
	buf_puts(&text, short_names_shared(&chart->names));
	if (chart->all->has_intervals) {
		buf_separate(&text, " · ");
		buf_puts(&text, "lines are 95% intervals");
	}
	return buf_keep(&text);
}

static void lay_out(ChangesChart *chart, Canvas *canvas)
{
	RowLayout *layout = &chart->layout;
	bool has_limit = false;
	for (size_t i = 0; i < chart->shown; i++) {
		const Finding *finding = finding_at(chart, i);
		const char *verdict = chart->all->gate.judged ? topic_counted_as(finding->topic, 1) : "";
		PUSH(layout->names, short_name(&chart->names, chart->all->order.at[i]));
		PUSH(layout->figures,
		     isnan(finding->change_pct) ? verdict : change_text(finding->change_pct));
		has_limit |= !isnan(gauge_at(chart, i).limit);
	}
	if (chart->shown < chart->all->rows.n) {
		PUSH(layout->names, keepf("%zu more", chart->all->rows.n - chart->shown));
		PUSH(layout->figures, "");
	}
	const LegendEntry limit = {{"bad band", MARK_SQUARE}, "past the limit"};
	draw_finding_legend(canvas, chart->all, has_limit ? &limit : NULL);
	rows_lay_out(layout, canvas, ROW_HEIGHT);
	chart->axis = axis_for(chart);
	chart->axis.from = layout->left;
	chart->axis.to = layout->right;
	/* Worse may be a rise in one row and a fall in the next, so then a tick has no sign. */
	axis_tick_plain(&chart->axis, "%", (layout->right - layout->left) / TICK_SPACING + 1,
	                !chart->directed);
}

static void draw_directions(Canvas *canvas, const ChangesChart *chart)
{
	double y = canvas->y + LINE_HEIGHT / 2.0;
	canvas_text(canvas, (Spot){chart->axis.from, y}, "soft", "← better");
	canvas_text(canvas, (Spot){chart->axis.to, y}, "end soft", "worse →");
	canvas->y += LINE_HEIGHT + TEXT_DROP;
}

void draw_changes(Canvas *canvas, const Contents *contents)
{
	const Findings *all = &contents->findings;
	enum { ROWS_NEEDING_TWO_AXES = 14 };
	size_t n = all->rows.n;
	ChangesChart chart = {.all = all,
	                      .shown = n <= MOST_CHANGE_ROWS ? n : ROWS_OF_MANY,
	                      .names = short_names_for(&all->names, NULL, n)};
	for (size_t i = 0; i < n; i++)
		chart.directed += all->rows.at[i].better ? 1 : 0;
	canvas_heading(canvas, keepf("Change from %s", all->sides[BASELINE]), subtitle_of(&chart));
	lay_out(&chart, canvas);
	if (chart.directed)
		draw_directions(canvas, &chart);
	if (chart.shown >= ROWS_NEEDING_TWO_AXES) {
		axis_draw_labels(&chart.axis, canvas, canvas->y + LINE_HEIGHT / 2.0);
		canvas->y += LINE_HEIGHT + TEXT_DROP;
	}
	Box plot = {chart.layout.left, canvas->y, chart.layout.right,
	            canvas->y + chart.layout.height * (double)chart.layout.names.n};
	if (chart.shown < n)
		plot.bottom += STRIP_HEIGHT - ROW_HEIGHT;
	axis_draw_below(&chart.axis, canvas, plot);
	double zero = axis_place(&chart.axis, 0), below = canvas->y;
	canvas_line(canvas, (Spot){zero, plot.top}, (Spot){zero, plot.bottom}, "plain");
	canvas->y = plot.top;
	for (size_t i = 0; i < chart.shown; i++)
		draw_row(canvas, &chart, i);
	size_t undrawn = chart.shown < n ? draw_other_rows(canvas, &chart) : 0;
	canvas->y = below;
	if (chart.directed && chart.directed < n)
		canvas_note(canvas, "Where it is not known which way is better, a rise is to the right.");
	if (undrawn)
		canvas_note(canvas, keepf("Not shown: %zu more row%s with no change to draw.", undrawn,
		                          plural(undrawn)));
	rows_release(&chart.layout);
}
