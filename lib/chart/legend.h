/* What the charts of comparisons share: the inks of their rows, and the words around the plot. */
#pragma once

#include "chart/abridge.h"
#include "chart/draw.h"

enum { FEW_ROWS = 14, MOST_HINTED = 300 };

/* Rows are inked by topic if they were judged, and else by series. */
Ink finding_ink(const Findings *all, const Finding *finding);
/* Draws nothing where one ink needs no explaining. `extra` may be NULL. */
void draw_finding_legend(Canvas *canvas, const Findings *all, const LegendEntry *extra);

/* A row's name and figures, for under the pointer. */
const char *finding_hint(const Findings *all, size_t row);

/* A row and where it is drawn. */
typedef struct {
	size_t row;
	Spot at;
} PlacedFinding;

/* Draws a mark for each, with hints while they are few. */
void draw_finding_marks(Canvas *canvas, const Findings *all, const PlacedFinding *placed,
                        size_t count);
/* Of a mark, among so many. */
double mark_radius(size_t count);

/* The rows that have a ratio, rising. */
typedef struct {
	const Findings *all;
	const Ranked *order;
	size_t n;
	bool by_series;
	ShortNames names;
} Ratios;

/* Draws the words around a plot of them, and that plot if there are any. */
void draw_ratios(Canvas *canvas, const Findings *all, const char *title, bool by_series,
                 void (*draw_plot)(Canvas *canvas, const Ratios *ratios));
/* Names those that are furthest from 1, as far as there is room within `area`. */
void label_furthest(Canvas *canvas, const Ratios *ratios, const PlacedFinding *placed, Box area);
