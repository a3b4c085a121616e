/* What the charts of comparisons share: the inks of their rows, and the words around the plot. */
#pragma once

#include "chart/abridge.h"
#include "chart/draw.h"

/* Rows are inked by topic if they were judged, and else by series. */
Ink finding_ink(const Findings *all, const Finding *finding);
/* Draws nothing where one ink needs no explaining. `extra` may be NULL. */
void draw_finding_legend(Canvas *canvas, const Findings *all, const LegendEntry *extra);

/* A row's name and figures, for under the pointer. */
const char *finding_hint(const Findings *all, size_t row);
/* What the rows share, how many are shown, and how well the sides agree. */
const char *ratios_subtitle(const Findings *all, const ShortNames *names);
/* The reasons why rows have no ratio, with their counts. */
void note_rows_without_ratio(Canvas *canvas, const Findings *all);

/* A row and where it is drawn. */
typedef struct {
	size_t row;
	Spot at;
} PlacedFinding;

/* Draws a mark for each, with hints while they are few. */
void draw_finding_marks(Canvas *canvas, const Findings *all, const PlacedFinding *placed,
                        size_t count);
/* Names the rows whose ratios are furthest from 1, as far as there is room within `area`. */
void label_furthest(Canvas *canvas, const Findings *all, const ShortNames *names,
                    const PlacedFinding *placed, Box area);
