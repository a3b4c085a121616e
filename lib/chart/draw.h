/* The five charts. Each fills an empty canvas, and says on it what it had to leave out. */
#pragma once

#include "chart/axis.h"
#include "report/builders.h"

enum { USUAL_WIDTH = 720, MOST_CHANGE_ROWS = 40 };

void draw_changes(Canvas *canvas, const Contents *contents);
void draw_scatter(Canvas *canvas, const Contents *contents);
void draw_scurve(Canvas *canvas, const Contents *contents);
void draw_samples(Canvas *canvas, const Contents *contents);
void draw_history(Canvas *canvas, const Contents *contents);

typedef void DrawChart(Canvas *canvas, const Contents *contents);

/* The plot of one series alone, for a page that puts its own words around it. */
typedef struct {
	const ShownSeries *series;
	double height, margin;
	double least_left; /* so that plots above one another line up */
	int least_lanes;   /* lines for the labels of steps, so that plots side by side do */

	/* Set by draw_series: */
	Axis x, y;
	bool dated; /* x is in seconds, not in points */
	Box box;
} HistoryPlot;

/* Returns how many steps had no room for a label. */
size_t draw_series(Canvas *canvas, HistoryPlot *plot);
/* An svg element of a few hundred bytes: the series' level alone, with no axes. */
void draw_level_outline(Buf *out, const ShownSeries *series, double width);
