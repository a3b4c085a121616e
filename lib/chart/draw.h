/* The five charts. Each appends an svg element, and says in it what it had to leave out. */
#pragma once

#include "chart/pairs.h"
#include "chart/samples.h"
#include "chart/trace.h"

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
void draw_history(Buf *out, const Traces *traces, const ChartStyle *style);

/* The plot of one trace alone, for a page that puts its own words around it. */
typedef struct {
	double height, margin;
	double least_left; /* so that plots above one another line up */
	int least_lanes;   /* lines for the labels of steps, so that plots side by side do */

	/* Set by draw_trace: */
	Axis x, y;
	bool dated; /* x is in seconds, not in points */
	size_t unlabelled;
} TraceFrame;

void draw_trace(Canvas *canvas, const Traces *traces, size_t number, TraceFrame *frame);
/* "time, lower is better". Lasts as long as the program. */
const char *trace_caption(const Trace *trace);
