/* Gauges, sparklines and histograms, each drawn in a line of text. */
#include "base/arithmetic.h"
#include "layout.h"
#include "stats/summary.h"

enum { HALF_GAUGE = 8, GAUGE_WIDTH = 2 * HALF_GAUGE + 1, BINS = 10 };
/* A sparkline takes a quarter of the screen, within these numbers of columns. */
enum { SPARKS_ACROSS = 4, LEAST_SPARK = 10, MOST_SPARK = 80 };
/* A gauge reaches this many times the limit, so that the limit can be told from zero. */
static const double least_reach = 2, most_reach = 4;
static const double most_reach_without_limit = 50; /* percent */
/* A sparkline spans at least this share of its level, so that a flat series looks flat. */
static const double least_span = 0.05;

/* The change, in percent, at either end of a gauge. Rows with one limit have one scale. */
static double reach_of(Gauge gauge)
{
	if (gauge.limit > 0)
		return clamped(gauge.farthest, least_reach * gauge.limit, most_reach * gauge.limit);
	return clamped(gauge.farthest, 1, most_reach_without_limit);
}

/* From 0 to GAUGE_WIDTH - 1, with worse to the right. */
static size_t gauge_place(Gauge gauge, double change)
{
	return (size_t)(HALF_GAUGE + lround(clamped(change / reach_of(gauge), -1, 1) * HALF_GAUGE));
}

/* What is past the limit is never drawn on it. */
static size_t mark_place(Gauge gauge, double change)
{
	size_t place = gauge_place(gauge, change);
	if (change > gauge.limit && place == gauge_place(gauge, gauge.limit) && place + 1 < GAUGE_WIDTH)
		place++;
	return place;
}

static void draw_gauge(Buf *out, Gauge gauge)
{
	const char *marks[GAUGE_WIDTH] = {0};
	if (!isnan(gauge.low))
		for (size_t i = mark_place(gauge, gauge.low); i <= mark_place(gauge, gauge.high); i++)
			marks[i] = glyph("─", "-");
	marks[HALF_GAUGE] = marks[HALF_GAUGE] ? glyph("┼", "+") : glyph("│", "|");
	if (gauge.limit > 0)
		marks[gauge_place(gauge, gauge.limit)] = glyph("┆", ":");
	if (gauge.limit > 0 && gauge.limits_both_ways)
		marks[gauge_place(gauge, -gauge.limit)] = glyph("┆", ":");
	const char *point = glyph("●", "o");
	if (fabs(gauge.change) > reach_of(gauge))
		point = gauge.change > 0 ? glyph("▶", ">") : glyph("◀", "<");
	marks[mark_place(gauge, gauge.change)] = point;
	for (size_t i = 0; i < GAUGE_WIDTH; i++)
		buf_puts(out, marks[i] ? marks[i] : " ");
}

/* A bar whose height is `share`, from 0 to 1, of the line's. The lowest can still be seen. */
static const char *bar(double share)
{
	static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
	static const char *const marks[COUNT(blocks)] = {"_", ".", ":", "-", "=", "+", "*", "#"};
	size_t highest = COUNT(blocks) - 1;
	size_t height = (size_t)lround(clamped(share, 0, 1) * (double)highest);
	return glyph(blocks[height], marks[height]);
}

/* Where there are more values than columns, each column has the median of its share. */
static void draw_sparkline(Buf *out, Doubles values)
{
	size_t room = size_max(screen_width() / SPARKS_ACROSS, LEAST_SPARK);
	size_t width = size_min(size_min(room, MOST_SPARK), values.n);
	double heights[MOST_SPARK], least = NAN, most = NAN;
	for (size_t i = 0; i < width; i++) {
		size_t first = i * values.n / width, end = (i + 1) * values.n / width;
		heights[i] = median_of(values.at + first, end - first);
		least = fmin(least, heights[i]);
		most = fmax(most, heights[i]);
	}
	double middle = least / 2 + most / 2, span = fmax(most - least, least_span * fabs(middle));
	for (size_t i = 0; i < width; i++)
		buf_puts(out, bar(span > 0 ? 0.5 + (heights[i] - middle) / span : 0));
}

static void draw_histogram(Buf *out, Doubles sorted)
{
	double range = LAST(sorted) - sorted.at[0];
	if (!(range > 0) || !isfinite(range))
		return;
	size_t counts[BINS] = {0}, fullest = 0;
	for (size_t i = 0; i < sorted.n; i++) {
		size_t bin = (size_t)fmin((sorted.at[i] - sorted.at[0]) / range * BINS, BINS - 1);
		fullest = size_max(fullest, ++counts[bin]);
	}
	for (size_t bin = 0; bin < BINS; bin++)
		buf_puts(out, counts[bin] ? bar((double)counts[bin] / (double)fullest) : " ");
}

void draw_picture(ReportCell *cell)
{
	if (cell->picture == PICTURE_GAUGE)
		draw_gauge(&cell->text, cell->gauge);
	else if (cell->picture == PICTURE_SPARKLINE)
		draw_sparkline(&cell->text, cell->values);
	else if (cell->picture == PICTURE_HISTOGRAM && cell->values.n)
		draw_histogram(&cell->text, cell->values);
}
