/* A row for each change, with its interval and its limit. Rows past the first few share one. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"
#include "chart/rank.h"
#include "chart/rows.h"
#include "records/directions.h"
#include "report/figure.h"

enum { ROWS_OF_MANY = 25, ROW_HEIGHT = 22, STRIP_HEIGHT = 34, TICK_SPACING = 62, MARK_RADIUS = 4 };

/* Past this change, the axis is one of ratios, so that a large change leaves room for small ones.
 */
static const double MOST_LINEAR_PCT = 250;

typedef struct {
	const Pairs *pairs;
	Ranked *order;
	size_t shown;
	ShortNames names;
	Axis axis;
	RowLayout layout;
} ChangesChart;

static const Pair *pair_at(const ChangesChart *chart, size_t place)
{
	return &chart->pairs->rows.at[chart->order[place].index];
}

static double ratio_at(double percent)
{
	const double nearly_nothing = 1e-3;
	return percent > -100 ? 1 + percent / 100 : nearly_nothing;
}

/* How much worse it got, or with no direction how far it moved. No value is the worst. */
static double harm_of(const Pair *pair)
{
	if (isnan(pair->change_pct))
		return INFINITY;
	double growth = log(ratio_at(pair->change_pct));
	if (pair->better == BETTER_HIGHER)
		return -growth;
	return pair->better == BETTER_LOWER ? growth : fabs(growth);
}

/* Failures get rows first, then the largest changes. They are drawn from worst to best. */
static void choose_rows(ChangesChart *chart)
{
	const Pairs *pairs = chart->pairs;
	size_t n = pairs->rows.n;
	double *keys = xcalloc(n, sizeof *keys);
	for (size_t i = 0; i < n; i++) {
		const Pair *pair = &pairs->rows.at[i];
		bool fails = pair->judged && !pair->excused && verdict_meanings[pair->verdict].fails;
		size_t class = isnan(pair->change_pct) ? VERDICT_COUNT + 1 : VERDICT_COUNT;
		keys[i] = rank_key(fails ? pair->verdict : class, fabs(harm_of(pair)));
	}
	chart->order = sorted_with_places(keys, n);
	chart->shown = n <= MOST_CHANGE_ROWS ? n : ROWS_OF_MANY;
	for (size_t i = 0; i < chart->shown; i++)
		keys[i] = rank_key((size_t)lround(chart->order[i].value), harm_of(pair_at(chart, i)));
	Ranked *drawn = sorted_with_places(keys, chart->shown);
	for (size_t i = 0; i < chart->shown; i++)
		drawn[i].index = chart->order[drawn[i].index].index;
	memcpy(chart->order, drawn, chart->shown * sizeof *drawn);
	free(drawn);
	free(keys);
}

/* The changes that the row's limit allows; NAN at an end that is open. */
static Extent allowed_by(const Pair *pair)
{
	return (Extent){pair->better == BETTER_LOWER ? NAN : -pair->limit_pct,
	                pair->better == BETTER_HIGHER ? NAN : pair->limit_pct};
}

static Axis axis_for(const ChangesChart *chart)
{
	const double least_reach_pct = 10;
	Extent changes = {0, 0}, all;
	for (size_t i = 0; i < chart->pairs->rows.n; i++)
		extent_add(&changes, pair_at(chart, i)->change_pct);
	for (size_t i = 0; i < chart->shown; i++) {
		extent_add(&changes, allowed_by(pair_at(chart, i)).least);
		extent_add(&changes, allowed_by(pair_at(chart, i)).most);
	}
	all = changes;
	/* One wild interval must not squash the rest: it runs off the end, with an arrow. */
	double reach = fmax(changes.most - changes.least, least_reach_pct);
	for (size_t i = 0; i < chart->shown; i++) {
		const Pair *pair = pair_at(chart, i);
		if (!isnan(pair->low_pct) && !isnan(pair->high_pct)) {
			extent_add(&all, fmax(pair->low_pct, changes.least - reach));
			extent_add(&all, fmin(pair->high_pct, changes.most + reach));
		}
	}
	if (changes.most <= MOST_LINEAR_PCT || changes.least <= -100)
		return axis_around(all, false);
	double least = all.least > -100 ? all.least : changes.least;
	return axis_around((Extent){ratio_at(least), ratio_at(all.most)}, true);
}

static double value_on(const Axis *axis, double percent)
{
	return axis->logarithmic ? ratio_at(percent) : percent;
}

static double place_of(const ChangesChart *chart, double percent)
{
	return axis_place(&chart->axis, value_on(&chart->axis, percent));
}

static const char *figure_of(const ChangesChart *chart, const Pair *pair)
{
	if (isnan(pair->change_pct))
		return pair->judged ? verdict_meanings[pair->verdict].word : "";
	if (chart->axis.logarithmic && pair->change_pct > MOST_LINEAR_PCT)
		return ratio_text(ratio_at(pair->change_pct));
	return change_text(pair->change_pct);
}

/* Shades what the limit forbids. The bands of neighbouring rows join. */
static void draw_limit(Canvas *canvas, const ChangesChart *chart, const Pair *pair, double y)
{
	Extent allowed = allowed_by(pair);
	double ends[] = {allowed.least, allowed.most}, edges[] = {chart->axis.from, chart->axis.to};
	double half = chart->layout.stacked ? LINE_HEIGHT / 2.0 - 1 : ROW_HEIGHT / 2.0;
	for (size_t i = 0; i < COUNT(ends); i++) {
		if (isnan(ends[i]))
			continue;
		double x = place_of(chart, ends[i]);
		canvas_box(canvas, (Box){fmin(x, edges[i]), y - half, fmax(x, edges[i]), y + half},
		           "wash bad");
		canvas_line(canvas, (Spot){x, y - half}, (Spot){x, y + half}, "bad crowd");
	}
}

static void draw_arrow(Canvas *canvas, Spot tip, double back, const char *colour)
{
	Spot head[] = {{tip.x + back, tip.y - back}, tip, {tip.x + back, tip.y + back}};
	canvas_line(canvas, head[0], head[1], colour);
	canvas_line(canvas, head[1], head[2], colour);
}

static void draw_change(Canvas *canvas, const ChangesChart *chart, const Pair *pair, double y,
                        Ink ink)
{
	Spot at = {place_of(chart, pair->change_pct), y};
	if (!isnan(pair->low_pct) && !isnan(pair->high_pct)) {
		Spot low = {place_of(chart, pair->low_pct), y}, high = {place_of(chart, pair->high_pct), y};
		canvas_line(canvas, low, high, keepf("thick %s", ink.colour));
		if (value_on(&chart->axis, pair->low_pct) < chart->axis.low)
			draw_arrow(canvas, low, MARK_RADIUS, ink.colour);
		if (value_on(&chart->axis, pair->high_pct) > chart->axis.high)
			draw_arrow(canvas, high, -MARK_RADIUS, ink.colour);
	} else if (!chart->pairs->with_interval) {
		canvas_line(canvas, (Spot){place_of(chart, 0), y}, at, keepf("crowd %s", ink.colour));
	}
	canvas_mark(canvas, at, ink, MARK_RADIUS);
}

static void draw_row(Canvas *canvas, const ChangesChart *chart, size_t place)
{
	const Pairs *pairs = chart->pairs;
	const Pair *pair = pair_at(chart, place);
	size_t row = chart->order[place].index;
	Ink ink = pair_group_ink(pairs, pair_group(pairs, pair));
	bool stands_out = pair->judged && strcmp(ink.colour, "plain") != 0;
	canvas_begin_hint(canvas, pair_hint(pairs, row));
	const char *figure = figure_of(chart, pair);
	double room = row_name_room(canvas, &chart->layout, figure);
	double y = row_draw_texts(canvas, &chart->layout, short_name_within(&chart->names, row, room),
	                          figure, stands_out ? keepf("strong %s", ink.colour) : "soft");
	if (!isnan(pair->change_pct)) {
		canvas_line(canvas, (Spot){chart->axis.from, y}, (Spot){chart->axis.to, y}, "faint crowd");
		draw_limit(canvas, chart, pair, y);
		draw_change(canvas, chart, pair, y, ink);
	} else if (pair->reason != NO_REASON) {
		canvas_text(canvas, (Spot){chart->layout.left, y}, "halo soft",
		            text_fit(pairs->reasons.keys.at[pair->reason].p,
		                     chart->layout.right - chart->layout.left));
	}
	canvas_end_hint(canvas);
}

/* Returns how many of them have no change to draw. */
static size_t draw_other_rows(Canvas *canvas, const ChangesChart *chart)
{
	size_t others = chart->pairs->rows.n - chart->shown, n = 0;
	RowLayout strip = chart->layout;
	strip.height += STRIP_HEIGHT - ROW_HEIGHT;
	double y = row_draw_texts(canvas, &strip, keepf("%s more", count_text(others)), "", "");
	PlacedPair *placed = xcalloc(others, sizeof *placed);
	for (size_t i = chart->shown; i < chart->pairs->rows.n; i++) {
		double change = pair_at(chart, i)->change_pct;
		double offset = scattered(i) * (STRIP_HEIGHT - 3 * MARK_RADIUS);
		if (!isnan(change))
			placed[n++] =
			    (PlacedPair){chart->order[i].index, {place_of(chart, change), y + offset}};
	}
	draw_pair_marks(canvas, chart->pairs, placed, n);
	free(placed);
	return others - n;
}

static const char *subtitle_of(const ChangesChart *chart)
{
	const Pairs *pairs = chart->pairs;
	Buf text = {0};
	bool one_direction = true;
	for (size_t i = 1; i < pairs->rows.n; i++)
		one_direction &= pairs->rows.at[i].better == pairs->rows.at[0].better;
	buf_puts(&text, short_names_shared(&chart->names));
	if (pairs->baseline_arms.keys.n == 1 && pairs->baseline_arms.keys.at[0].n) {
		buf_separate(&text, " · ");
		buf_printf(&text, "against %s", pairs->baseline_arms.keys.at[0].p);
	}
	if (one_direction && pairs->rows.n && pairs->rows.at[0].better) {
		buf_separate(&text, " · ");
		buf_printf(&text, "%s is better", better_word(pairs->rows.at[0].better));
	}
	if (pairs->with_interval) {
		buf_separate(&text, " · ");
		buf_puts(&text, "lines are confidence intervals");
	}
	return buf_keep(&text);
}

static void lay_out(ChangesChart *chart, Canvas *canvas)
{
	double names = chart->shown < chart->pairs->rows.n ? text_width(STR("00,000 more")) : 0;
	double figures = 0;
	bool has_limit = false;
	for (size_t i = 0; i < chart->shown; i++) {
		const char *name = short_name(&chart->names, chart->order[i].index);
		names = fmax(names, text_width(str(name)));
		figures = fmax(figures, text_width(str(figure_of(chart, pair_at(chart, i)))));
		has_limit |= !isnan(pair_at(chart, i)->limit_pct);
	}
	const LegendEntry limit = {{"bad band", MARK_SQUARE}, "past the limit"};
	draw_pair_legend(canvas, chart->pairs, has_limit ? &limit : NULL);
	chart->layout = row_layout(canvas, names, figures, ROW_HEIGHT);
	chart->axis.from = chart->layout.left;
	chart->axis.to = chart->layout.right;
	double room = (chart->layout.right - chart->layout.left) / TICK_SPACING + 1;
	if (chart->axis.logarithmic)
		axis_tick_ratio(&chart->axis, room);
	else
		axis_tick_percent(&chart->axis, room);
}

void draw_changes(Buf *out, const Pairs *pairs, const ChartStyle *style)
{
	enum { ROWS_NEEDING_TWO_AXES = 14 };
	ChangesChart chart = {.pairs = pairs,
	                      .names = short_names_for(&pairs->names, NULL, pairs->rows.n)};
	choose_rows(&chart);
	chart.axis = axis_for(&chart);
	Canvas canvas =
	    chart_start(style, keepf("Change from %s", style->baseline_name), subtitle_of(&chart));
	lay_out(&chart, &canvas);
	if (chart.shown >= ROWS_NEEDING_TWO_AXES) {
		axis_draw_labels(&chart.axis, &canvas, canvas.y + LINE_HEIGHT / 2.0);
		canvas.y += LINE_HEIGHT + TEXT_DROP;
	}
	bool has_others = chart.shown < pairs->rows.n;
	Box plot = {chart.layout.left, canvas.y, chart.layout.right,
	            canvas.y + chart.layout.height * (double)chart.shown};
	if (has_others)
		plot.bottom += chart.layout.height + STRIP_HEIGHT - ROW_HEIGHT;
	axis_draw_below(&chart.axis, &canvas, plot);
	double zero = place_of(&chart, 0), below = canvas.y;
	canvas_line(&canvas, (Spot){zero, plot.top}, (Spot){zero, plot.bottom}, "plain");
	canvas.y = plot.top;
	for (size_t i = 0; i < chart.shown; i++)
		draw_row(&canvas, &chart, i);
	size_t undrawn = has_others ? draw_other_rows(&canvas, &chart) : 0;
	canvas.y = below;
	if (undrawn)
		canvas_note(&canvas, keepf("Not shown: %s more row%s with no change to draw.",
		                           count_text(undrawn), plural(undrawn)));
	canvas_finish(&canvas, out, style->whole_file);
	free(chart.order);
}
