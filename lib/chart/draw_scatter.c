/* Candidate against baseline on logarithmic axes, where a ratio is a distance from the diagonal. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"
#include "report/figure.h"

enum { TALLEST = 440, TICK_SPACING = 60 };

static bool is_plotted(const Pair *pair)
{
	return pair_has_ratio(pair) && pair->baseline > 0 && pair->candidate > 0;
}

/* The line on which the candidate is `ratio` times the baseline. */
static void draw_diagonal(Canvas *canvas, const Axis *x, const Axis *y, double ratio,
                          const char *classes)
{
	double first = fmax(x->low, x->low / ratio), last = fmin(x->high, x->high / ratio);
	if (first < last)
		canvas_line(canvas, (Spot){axis_place(x, first), axis_place(y, first * ratio)},
		            (Spot){axis_place(x, last), axis_place(y, last * ratio)}, classes);
}

/* Empty unless all values are in one unit. */
static Str shared_metric(const Pairs *pairs)
{
	for (size_t i = 0; i < pairs->rows.n; i++)
		if (pairs->rows.at[i].metric || pairs->rows.at[i].is_relative)
			return STR("");
	return pairs->metrics.keys.at[0];
}

static void draw_plot(Canvas *canvas, const Pairs *pairs, const ChartStyle *style, Extent extent)
{
	Str metric = shared_metric(pairs);
	const char *quantity = metric_title(metric);
	const double height_per_width = 0.85;
	double room = canvas->width - 2 * CHART_MARGIN, height = fmin(room * height_per_width, TALLEST);
	Axis y = axis_around(extent, true);
	axis_tick_quantity(&y, metric, height / TICK_SPACING + 1);
	canvas_text(canvas, (Spot){CHART_MARGIN, canvas->y + LINE_HEIGHT / 2.0}, "",
	            text_fit(keepf("↑ %s %s", style->candidate_name, quantity), room));
	Box plot = {CHART_MARGIN + axis_label_width(&y) + LABEL_GAP,
	            canvas->y + LINE_HEIGHT + LABEL_GAP, canvas->width - CHART_MARGIN, 0};
	plot.bottom = plot.top + height;
	Axis x = y;
	x.from = plot.left;
	x.to = plot.right;
	y.from = plot.bottom;
	y.to = plot.top;
	axis_draw_left(&y, canvas, plot);
	axis_draw_below(&x, canvas, plot);
	canvas_text(canvas, (Spot){plot.right, canvas->y + LINE_HEIGHT / 2.0}, "end",
	            text_fit(keepf("%s %s →", style->baseline_name, quantity), room));
	canvas->y += LINE_HEIGHT + LABEL_GAP;
	draw_diagonal(canvas, &x, &y, 1, "plain");
	draw_diagonal(canvas, &x, &y, 2, "plain dashed crowd");
	draw_diagonal(canvas, &x, &y, 0.5, "plain dashed crowd");

	PlacedPair *placed = xcalloc(pairs->rows.n, sizeof *placed);
	size_t n = 0;
	for (size_t i = 0; i < pairs->rows.n; i++) {
		const Pair *pair = &pairs->rows.at[i];
		if (is_plotted(pair))
			placed[n++] =
			    (PlacedPair){i, {axis_place(&x, pair->baseline), axis_place(&y, pair->candidate)}};
	}
	draw_pair_marks(canvas, pairs, placed, n);
	label_furthest(canvas, pairs, placed, n, plot);
	free(placed);
	canvas_note(canvas, keepf("The axes are logarithmic. On the solid line the two are equal%s.",
	                          x.high / x.low > 2 ? "; on the dashed ones they differ by 2×" : ""));
}

void draw_scatter(Buf *out, const Pairs *pairs, const ChartStyle *style)
{
	Extent extent = NO_EXTENT;
	size_t plotted = 0;
	for (size_t i = 0; i < pairs->rows.n; i++) {
		if (!is_plotted(&pairs->rows.at[i]))
			continue;
		plotted++;
		extent_add(&extent, pairs->rows.at[i].baseline);
		extent_add(&extent, pairs->rows.at[i].candidate);
	}
	const char *title = keepf("%s against %s", style->candidate_name, style->baseline_name);
	Canvas canvas = chart_start(style, capitalised(title), ratios_subtitle(pairs));
	if (plotted) {
		draw_pair_legend(&canvas, pairs, NULL);
		draw_plot(&canvas, pairs, style, extent);
	}
	size_t unplaced = pairs->with_ratio - plotted;
	if (unplaced)
		canvas_note(&canvas,
		            keepf("Also not shown: %s row%s whose two values are not both above 0.",
		                  count_text(unplaced), plural(unplaced)));
	note_rows_without_ratio(&canvas, pairs);
	canvas_finish(&canvas, out, style->whole_file);
}
