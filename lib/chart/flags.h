/* Labels on lines above a plot, each on a pole that runs down to its place. No pole crosses a
 * label. */
#pragma once

#include "chart/canvas.h"

enum { MOST_FLAGS = 12 };

typedef struct {
	const char *text, *colour;
	double pole, left, right;
	int lane; /* 0 is the line nearest the plot */
} Flag;

typedef struct {
	double width; /* of the canvas */
	Flag flags[MOST_FLAGS];
	size_t count;
	int lanes;
} Flags;

/* False if there is no room. `leftward` is the side of the pole to try first. */
bool flags_add(Flags *all, const char *text, const char *colour, double pole, bool leftward);
void flags_draw(const Flags *all, Canvas *canvas, Box plot);
