/* The five charts. Each appends an svg element, and says in it what it had to leave out. */
#pragma once

#include "chart/pairs.h"
#include "chart/samples.h"
#include "report/history.h"

enum { USUAL_WIDTH = 720, MOST_CHANGE_ROWS = 40 };

typedef struct {
	double width;
	const char *title; /* NULL for the chart's own */
	const char *baseline_name, *candidate_name;
	bool whole_file;
} ChartStyle;

#define SIDES_OPTION(names)                                                                    \
	{                                                                                          \
		"sides", 0, "A,B", OPT_COMMAS, &(names), "what to call the baseline and the candidate" \
	}

/* `sides` is what SIDES_OPTION was given. */
ChartStyle chart_style(double width, Strings sides);
/* Starts a canvas under the style's title or else `own_title`. */
Canvas chart_start(const ChartStyle *style, const char *own_title, const char *subtitle);

void draw_changes(Buf *out, const Pairs *pairs, const ChartStyle *style);
void draw_scatter(Buf *out, const Pairs *pairs, const ChartStyle *style);
void draw_scurve(Buf *out, const Pairs *pairs, const ChartStyle *style);
void draw_samples(Buf *out, const SampleSets *samples, const ChartStyle *style);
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
