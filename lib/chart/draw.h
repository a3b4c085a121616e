/* The five charts. Each appends an svg element, and says in it what it had to leave out. */
#pragma once

#include "chart/axis.h"
#include "report/findings.h"
#include "report/history.h"
#include "report/samples.h"

enum { USUAL_WIDTH = 720, MOST_CHANGE_ROWS = 40 };

typedef struct {
	double width;
	const char *title; /* NULL for the chart's own */
	bool whole_file;
} ChartStyle;

/* Starts a canvas under the style's title or else `own_title`. */
static inline Canvas chart_start(const ChartStyle *style, const char *own_title,
                                 const char *subtitle)
{
	return canvas_start(style->width, style->title ? style->title : own_title, subtitle);
}

void draw_changes(Buf *out, const Findings *all, const ChartStyle *style);
void draw_scatter(Buf *out, const Findings *all, const ChartStyle *style);
void draw_scurve(Buf *out, const Findings *all, const ChartStyle *style);
void draw_samples(Buf *out, const Samples *samples, const ChartStyle *style);
void draw_history(Buf *out, const ShownHistory *history, const ChartStyle *style);

/* The plot of one series alone, for a page that puts its own words around it. */
typedef struct {
	double height, margin;
	double least_left; /* so that plots above one another line up */
	int least_lanes;   /* lines for the labels of steps, so that plots side by side do */

	/* Set by draw_series: */
	Axis x, y;
	bool dated; /* x is in seconds, not in points */
	size_t unlabelled;
} SeriesFrame;

void draw_series(Canvas *canvas, const ShownSeries *series, SeriesFrame *frame);
/* An svg element of a few hundred bytes: the series' level alone, with no axes. */
void draw_level_outline(Buf *out, const ShownSeries *series, double width);
