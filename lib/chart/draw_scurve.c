/* The ratios in rising order. A few rows are each named under the plot; of many, the furthest. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"
#include "report/figure.h"

enum { PLOT_HEIGHT = 260, TICK_SPACING = 42, RANK_SPACING = 80, NAME_SPACING = 18 };
enum { LONGEST_NAME = 190, NARROW_LONGEST_NAME = 140 };

/* The part of a slanted name's length that it takes across, and down. */
static const double SLANT = M_SQRT1_2;

typedef struct {
	const Pairs *pairs;
	const Ranked *order;
	size_t n;
	ShortNames names;
	Box plot;
	bool named;
} Curve;

static const char *name_at(const Curve *curve, const Canvas *canvas, size_t rank)
{
	return short_name_within(&curve->names, curve->order[rank].index,
	                         canvas->width < NARROW_CHART ? NARROW_LONGEST_NAME : LONGEST_NAME);
}

static double rank_x(const Curve *curve, size_t rank)
{
	double width = curve->plot.right - curve->plot.left;
	double inset = curve->named ? 0 : LABEL_GAP;
	return curve->plot.left + inset + (width - 2 * inset) * ((double)rank + 0.5) / (double)curve->n;
}

static bool has_room_for_names(const Curve *curve)
{
	return (double)curve->n * NAME_SPACING <= curve->plot.right - curve->plot.left;
}

/* Moves the plot's left edge until the first names, which slant leftward, are on the canvas. */
static void make_room_for_names(Curve *curve, const Canvas *canvas)
{
	double usual_left = curve->plot.left;
	curve->named = has_room_for_names(curve);
	for (size_t rank = 0; curve->named && rank < curve->n; rank++) {
		double reach = text_width(str(name_at(curve, canvas, rank))) * SLANT + LABEL_GAP;
		while (rank_x(curve, rank) < reach)
			curve->plot.left++;
	}
	curve->named = has_room_for_names(curve);
	if (!curve->named)
		curve->plot.left = usual_left;
}

static void draw_names(Canvas *canvas, const Curve *curve, const PlacedPair *placed)
{
	double longest = 0;
	for (size_t rank = 0; rank < curve->n; rank++) {
		const char *name = name_at(curve, canvas, rank);
		Spot foot = {placed[rank].at.x, curve->plot.bottom};
		canvas_line(canvas, placed[rank].at, foot, "faint");
		canvas_slanted_text(canvas, (Spot){foot.x, foot.y + LABEL_GAP}, name);
		longest = fmax(longest, text_width(str(name)));
	}
	canvas->y = curve->plot.bottom + longest * SLANT + LINE_HEIGHT;
}

static void draw_ranks(Canvas *canvas, const Curve *curve)
{
	Axis ranks = {.low = 1,
	              .high = (double)curve->n,
	              .from = rank_x(curve, 0),
	              .to = rank_x(curve, curve->n - 1)};
	axis_tick_quantity(&ranks, STR(""), fmin((ranks.to - ranks.from) / RANK_SPACING, ranks.high));
	axis_draw_below(&ranks, canvas, curve->plot);
	canvas_text(canvas, (Spot){curve->plot.right, canvas->y + LINE_HEIGHT / 2.0}, "end", "rank →");
	canvas->y += LINE_HEIGHT + LABEL_GAP;
}

static void draw_plot(Canvas *canvas, Curve *curve)
{
	Extent ratios = {fmin(curve->order[0].value, 1), fmax(curve->order[curve->n - 1].value, 1)};
	Axis y = axis_around(ratios, true);
	axis_tick_ratio(&y, (double)PLOT_HEIGHT / TICK_SPACING + 1);
	curve->plot = (Box){CHART_MARGIN + axis_label_width(&y) + LABEL_GAP, canvas->y + LABEL_GAP,
	                    canvas->width - CHART_MARGIN, canvas->y + LABEL_GAP + PLOT_HEIGHT};
	make_room_for_names(curve, canvas);
	y.from = curve->plot.bottom;
	y.to = curve->plot.top;
	axis_draw_left(&y, canvas, curve->plot);

	PlacedPair *placed = xcalloc(curve->n, sizeof *placed);
	Spot *line = xcalloc(curve->n, sizeof *line);
	for (size_t rank = 0; rank < curve->n; rank++) {
		line[rank] = (Spot){rank_x(curve, rank), axis_place(&y, curve->order[rank].value)};
		placed[rank] = (PlacedPair){curve->order[rank].index, line[rank]};
	}
	if (curve->named)
		draw_names(canvas, curve, placed);
	else
		draw_ranks(canvas, curve);
	double parity = axis_place(&y, 1);
	canvas_line(canvas, (Spot){curve->plot.left, parity}, (Spot){curve->plot.right, parity},
	            "plain");
	canvas_polyline(canvas, line, curve->n, "plain crowd");
	draw_pair_marks(canvas, curve->pairs, placed, curve->n);
	if (!curve->named)
		label_furthest(canvas, curve->pairs, placed, curve->n, curve->plot);
	free(line);
	free(placed);
}

void draw_scurve(Buf *out, const Pairs *pairs, const ChartStyle *style)
{
	const char *title =
	    keepf("%s / %s, in rising order", style->candidate_name, style->baseline_name);
	Canvas canvas = chart_start(style, capitalised(title), ratios_subtitle(pairs));
	Ranked *order = pairs_by_ratio(pairs);
	if (pairs->with_ratio) {
		draw_pair_legend(&canvas, pairs, NULL);
		draw_plot(&canvas, &(Curve){.pairs = pairs,
		                            .order = order,
		                            .n = pairs->with_ratio,
		                            .names = pairs_short_names(pairs)});
	}
	note_rows_without_ratio(&canvas, pairs);
	canvas_finish(&canvas, out, style->whole_file);
	free(order);
}
