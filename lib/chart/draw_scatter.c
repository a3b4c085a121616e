/* Candidate against baseline on logarithmic axes, where a ratio is a distance from the diagonal. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"
#include "report/figure.h"

enum { TALLEST = 440, TICK_SPACING = 60 };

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
static Str shared_metric(const Findings *all)
{
	for (size_t i = 0; i < all->rows.n; i++)
		if (all->rows.at[i].is_relative)
			return STR("");
	return label_varies(&all->names, all->metrics) ? STR("") : label_value(all->metrics, 0);
}

static void draw_plot(Canvas *canvas, const Ratios *ratios)
{
	const Findings *all = ratios->all;
	const Ranked *rows = ratios->order;
	size_t n = ratios->n;
	Extent extent = NO_EXTENT;
	for (size_t i = 0; i < n; i++)
		for (Side side = BASELINE; side < SIDES; side++)
			extent_add(&extent, all->rows.at[rows[i].index].values[side]);
	Str metric = shared_metric(all);
	const char *quantity = metric_title(metric);
	const double height_per_width = 0.85;
	double room = canvas->width - 2 * CHART_MARGIN, height = fmin(room * height_per_width, TALLEST);
	Axis y = axis_around(extent, true);
	axis_tick_quantity(&y, metric, height / TICK_SPACING + 1);
	canvas_text(canvas, (Spot){CHART_MARGIN, canvas->y + LINE_HEIGHT / 2.0}, "",
	            text_fit(keepf("↑ %s %s", all->sides[CANDIDATE], quantity), room));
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
	            text_fit(keepf("%s %s →", all->sides[BASELINE], quantity), room));
	canvas->y += LINE_HEIGHT + LABEL_GAP;
	draw_diagonal(canvas, &x, &y, 1, "plain");
	draw_diagonal(canvas, &x, &y, 2, "plain dashed crowd");
	draw_diagonal(canvas, &x, &y, 0.5, "plain dashed crowd");

	PlacedFinding *placed = xcalloc(n, sizeof *placed);
	for (size_t i = 0; i < n; i++) {
		const double *values = all->rows.at[rows[i].index].values;
		placed[i] = (PlacedFinding){
		    rows[i].index, {axis_place(&x, values[BASELINE]), axis_place(&y, values[CANDIDATE])}};
	}
	draw_finding_marks(canvas, all, placed, n);
	label_furthest(canvas, ratios, placed, plot);
	free(placed);
	canvas_note(canvas, keepf("The axes are logarithmic. On the solid line the two are equal%s.",
	                          x.high / x.low > 2 ? "; on the dashed ones they differ by 2×" : ""));
}

void draw_scatter(Canvas *canvas, const Contents *contents)
{
	const Findings *all = &contents->findings;
	draw_ratios(canvas, all, keepf("%s against %s", all->sides[CANDIDATE], all->sides[BASELINE]),
	            false, draw_plot);
}
