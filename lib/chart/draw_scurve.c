/* The ratios in rising order, with a curve for each series of a correlation. The few rows of a lone
 * curve are each named under the plot; of others, the furthest. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"
#include "report/figure.h"

enum { PLOT_HEIGHT = 260, TICK_SPACING = 42, SHARE_SPACING = 50, NAME_SPACING = 18 };
enum { LONGEST_NAME = 190, NARROW_LONGEST_NAME = 140 };

/* The part of a slanted name's length that it takes across, and down. */
static const double SLANT = M_SQRT1_2;

typedef struct {
	const Findings *all;
	const Ranked *order;
	size_t n;
	bool by_series;
	ShortNames names;
	Strings labels; /* of all rows, if they are named under the plot */
	Box plot;
} Curves;

/* A row stands in the middle of its share of its curve. */
static double rank_x(const Curves *curves, size_t rank, size_t count)
{
	Box plot = curves->plot;
	return plot.left + (plot.right - plot.left) * ((double)rank + 0.5) / (double)count;
}

static bool has_room_for_names(const Curves *curves)
{
	return (double)curves->n * NAME_SPACING <= curves->plot.right - curves->plot.left;
}

/* Moves the plot's left edge until the first names, which slant leftward, are on the canvas. */
static void make_room_for_names(Curves *curves, const Canvas *canvas)
{
	double usual_left = curves->plot.left;
	if (curves->by_series || !has_room_for_names(curves))
		return;
	for (size_t rank = 0; rank < curves->n; rank++)
		PUSH(curves->labels, short_name(&curves->names, curves->order[rank].index));
	bool differ =
	    abridge(curves->labels, canvas->width < NARROW_CHART ? NARROW_LONGEST_NAME : LONGEST_NAME);
	for (size_t rank = 0; differ && rank < curves->n; rank++) {
		double reach = text_width(str(curves->labels.at[rank])) * SLANT + LABEL_GAP;
		while (rank_x(curves, rank, curves->n) < reach)
			curves->plot.left++;
	}
	if (!differ || !has_room_for_names(curves)) {
		curves->plot.left = usual_left;
		curves->labels.n = 0;
	}
}

static void draw_names(Canvas *canvas, const Curves *curves, const Axis *y)
{
	double longest = 0;
	for (size_t rank = 0; rank < curves->n; rank++) {
		const char *name = curves->labels.at[rank];
		Spot foot = {rank_x(curves, rank, curves->n), curves->plot.bottom};
		canvas_line(canvas, (Spot){foot.x, axis_place(y, curves->order[rank].value)}, foot,
		            "faint");
		canvas_slanted_text(canvas, (Spot){foot.x, foot.y + LABEL_GAP}, name);
		longest = fmax(longest, text_width(str(name)));
	}
	canvas->y = curves->plot.bottom + longest * SLANT + LINE_HEIGHT;
}

static void draw_shares(Canvas *canvas, Box plot)
{
	Axis shares = {.low = 0, .high = 100, .from = plot.left, .to = plot.right};
	axis_tick_percent(&shares, (plot.right - plot.left) / SHARE_SPACING, false);
	axis_draw_below(&shares, canvas, plot);
	canvas_text(canvas, (Spot){plot.right, canvas->y + LINE_HEIGHT / 2.0}, "end",
	            "share of the rows →");
	canvas->y += LINE_HEIGHT + LABEL_GAP;
}

/* Returns where the rows are, which the caller frees. */
static PlacedFinding *draw_lines(Canvas *canvas, const Curves *curves, const Axis *y)
{
	const Findings *all = curves->all;
	PlacedFinding *placed = xcalloc(curves->n, sizeof *placed);
	Spot *line = xcalloc(curves->n, sizeof *line);
	for (size_t start = 0, count; start < curves->n; start += count) {
		const Ranked *rows = &curves->order[start];
		const Finding *first = &all->rows.at[rows->index];
		count = curves->by_series ? all->series.at[first->series].agreement.n : curves->n;
		for (size_t rank = 0; rank < count; rank++) {
			line[rank] = (Spot){rank_x(curves, rank, count), axis_place(y, rows[rank].value)};
			placed[start + rank] = (PlacedFinding){rows[rank].index, line[rank]};
		}
		canvas_polyline(
		    canvas, line, count,
		    keepf("%s crowd", curves->by_series ? finding_ink(all, first).colour : "plain"));
	}
	free(line);
	return placed;
}

static void draw_plot(Canvas *canvas, Curves *curves)
{
	Extent ratios = {1, 1};
	for (size_t i = 0; i < curves->n; i++)
		extent_add(&ratios, curves->order[i].value);
	Axis y = axis_around(ratios, true);
	axis_tick_ratio(&y, (double)PLOT_HEIGHT / TICK_SPACING + 1);
	Box *plot = &curves->plot;
	*plot = (Box){CHART_MARGIN + axis_label_width(&y) + LABEL_GAP, canvas->y + LABEL_GAP,
	              canvas->width - CHART_MARGIN, canvas->y + LABEL_GAP + PLOT_HEIGHT};
	make_room_for_names(curves, canvas);
	y.from = plot->bottom;
	y.to = plot->top;
	axis_draw_left(&y, canvas, *plot);
	if (curves->labels.n)
		draw_names(canvas, curves, &y);
	else
		draw_shares(canvas, *plot);
	double parity = axis_place(&y, 1);
	canvas_line(canvas, (Spot){plot->left, parity}, (Spot){plot->right, parity}, "plain");
	PlacedFinding *placed = draw_lines(canvas, curves, &y);
	draw_finding_marks(canvas, curves->all, placed, curves->n);
	if (!curves->labels.n)
		label_furthest(canvas, curves->all, &curves->names, placed, *plot);
	free(placed);
}

void draw_scurve(Canvas *canvas, const Contents *contents)
{
	const Findings *all = &contents->findings;
	bool by_series = all->is_correlation && all->series.n > 1;
	Ranked *order = findings_by_ratio(all, by_series);
	Curves curves = {all, order, all->with_ratio, by_series,
	                 .names = short_names_for(&all->names, order, all->with_ratio)};
	const char *title =
	    keepf("%s / %s, in rising order", all->sides[CANDIDATE], all->sides[BASELINE]);
	canvas_heading(canvas, capitalised(title), ratios_subtitle(all, &curves.names));
	if (all->with_ratio) {
		draw_finding_legend(canvas, all, NULL);
		draw_plot(canvas, &curves);
	}
	note_rows_without_ratio(canvas, all);
	free(curves.labels.at);
	free(order);
}
