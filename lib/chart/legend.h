/* What the charts of comparisons share: the inks of their rows, and the words around the plot. */
#pragma once

#include "chart/draw.h"

enum { PAIR_GROUPS = VERDICT_COUNT + 2 };

/* Rows are inked by verdict if they were judged, else by arm, else by metric. */
size_t pair_group(const Pairs *pairs, const Pair *pair);
Ink pair_group_ink(const Pairs *pairs, size_t group);
/* Draws nothing where one ink needs no explaining. `extra` may be NULL. */
void draw_pair_legend(Canvas *canvas, const Pairs *pairs, const LegendEntry *extra);

/* A row's name and figures, for under the pointer. */
const char *pair_hint(const Pairs *pairs, size_t row);
/* What the rows share, how many are shown, and their geometric mean. */
const char *ratios_subtitle(const Pairs *pairs);
/* The reasons why rows have no ratio, with their counts. */
void note_rows_without_ratio(Canvas *canvas, const Pairs *pairs);

/* A row and where it is drawn. */
typedef struct {
	size_t row;
	Spot at;
} PlacedPair;

/* Draws a mark for each, with hints while they are few. */
void draw_pair_marks(Canvas *canvas, const Pairs *pairs, const PlacedPair *placed, size_t count);
/* Names the rows whose ratios are furthest from 1, as far as there is room within `area`. */
void label_furthest(Canvas *canvas, const Pairs *pairs, const PlacedPair *placed, size_t count,
                    Box area);
