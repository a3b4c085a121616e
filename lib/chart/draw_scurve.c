/* The ratios in rising order, with a curve for each series of a correlation. The few rows of a lone
 * curve are each named under the plot; of others, the furthest. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"

enum { PLOT_HEIGHT = 260, TICK_SPACING = 42, SHARE_SPACING = 50, NAME_SPACING = 18 };
enum { LONGEST_NAME = 190, NARROW_LONGEST_NAME = 140 };

/* The part of a slanted name's length that it takes across, and down. */
static const double SLANT = M_SQRT1_2;

/* A row stands in the middle of its share of its curve. */
static double rank_x(Box plot, size_t rank, size_t count)
{
	return plot.left + (plot.right - plot.left) * ((double)rank + 0.5) / (double)count;
}

/* The names to put under the plot; none if there is no room. Moves its left edge until the first
 * ones, which slant leftward, are on the canvas. */
static Strings names_under(Box *plot, const Ratios *curves, const Canvas *canvas)
{
	Strings names = {0};
	Box narrowed = *plot;
	double least_width = (double)curves->n * NAME_SPACING;
	if (curves->by_series || plot->right - plot->left < least_width)
		return names;
	for (size_t rank = 0; rank < curves->n; rank++)
		PUSH(names, short_name(&curves->names, curves->order[rank].index));
	bool differ = abridge(names, canvas->width < NARROW_CHART ? NARROW_LONGEST_NAME : LONGEST_NAME);
	for (size_t rank = 0; differ && rank < names.n; rank++)
		while (rank_x(narrowed, rank, names.n) <
		       text_width(str(names.at[rank])) * SLANT + LABEL_GAP)
			narrowed.left++;
	if (differ && narrowed.right - narrowed.left >= least_width)
		*plot = narrowed;
	else
		names.n = 0;
	return names;
}

static void draw_names(Canvas *canvas, const Ratios *curves, Strings names, Box plot, const Axis *y)
{
	for (size_t rank = 0; rank < names.n; rank++) {
		Spot foot = {rank_x(plot, rank, names.n), plot.bottom};
		canvas_line(canvas, (Spot){foot.x, axis_place(y, curves->order[rank].value)}, foot,
		            "faint");
		canvas_slanted_text(canvas, (Spot){foot.x, foot.y + LABEL_GAP}, names.at[rank]);
	}
	canvas->y = plot.bottom + widest_text(names) * SLANT + LINE_HEIGHT;
}

static void draw_shares(Canvas *canvas, Box plot)
{
	Axis shares = {.low = 0, .high = 100, .from = plot.left, .to = plot.right};
	axis_tick_plain(&shares, "%", (plot.right - plot.left) / SHARE_SPACING, false);
	axis_draw_below(&shares, canvas, plot);
	canvas_text(canvas, (Spot){plot.right, canvas->y + LINE_HEIGHT / 2.0}, "end",
	            "share of the rows →");
	canvas->y += LINE_HEIGHT + LABEL_GAP;
}

/* Returns where the rows are, which the caller frees. */
static PlacedFinding *draw_lines(Canvas *canvas, const Ratios *curves, Box plot, const Axis *y)
{
	const Findings *all = curves->all;
	PlacedFinding *placed = xcalloc(curves->n, sizeof *placed);
	Spot *line = xcalloc(curves->n, sizeof *line);
	for (size_t start = 0, count; start < curves->n; start += count) {
		const Ranked *rows = &curves->order[start];
		const Finding *first = &all->rows.at[rows->index];
		const Agreement *agreement = &all->series.at[first->series].agreement;
		count = curves->by_series ? agreement->n - agreement->zeros : curves->n;
		for (size_t rank = 0; rank < count; rank++) {
			line[rank] = (Spot){rank_x(plot, rank, count), axis_place(y, rows[rank].value)};
			placed[start + rank] = (PlacedFinding){rows[rank].index, line[rank]};
		}
		canvas_polyline(
		    canvas, line, count,
		    keepf("%s crowd", curves->by_series ? finding_ink(all, first).colour : "plain"));
	}
	free(line);
	return placed;
}

static void draw_plot(Canvas *canvas, const Ratios *curves)
{
	Extent ratios = {1, 1};
	for (size_t i = 0; i < curves->n; i++)
		extent_add(&ratios, curves->order[i].value);
	Axis y = axis_around(ratios, true);
	axis_tick_plain(&y, "×", (double)PLOT_HEIGHT / TICK_SPACING + 1, false);
	Box plot = {CHART_MARGIN + axis_label_width(&y) + LABEL_GAP, canvas->y + LABEL_GAP,
	            canvas->width - CHART_MARGIN, canvas->y + LABEL_GAP + PLOT_HEIGHT};
	Strings names = names_under(&plot, curves, canvas);
	y.from = plot.bottom;
	y.to = plot.top;
	axis_draw_left(&y, canvas, plot);
	if (names.n)
		draw_names(canvas, curves, names, plot, &y);
	else
		draw_shares(canvas, plot);
	double parity = axis_place(&y, 1);
	canvas_line(canvas, (Spot){plot.left, parity}, (Spot){plot.right, parity}, "plain");
	PlacedFinding *placed = draw_lines(canvas, curves, plot, &y);
	draw_finding_marks(canvas, curves->all, placed, curves->n);
	if (!names.n)
		label_furthest(canvas, curves, placed, plot);
	free(names.at);
	free(placed);
}

void draw_scurve(Canvas *canvas, const Contents *contents)
{
	const Findings *all = &contents->findings;
	draw_ratios(canvas, all,
	            keepf("%s / %s, in rising order", all->sides[CANDIDATE], all->sides[BASELINE]),
	            all->is_correlation && all->series.n > 1, draw_plot);
}
