/* Names beside marks, each put where it covers no other name and no mark, or left out. */
#pragma once

#include "chart/canvas.h"

typedef struct {
	Box area;       /* that names must stay in */
	VEC(Box) taken; /* the caller frees `at` */
} PointLabels;

void labels_avoid(PointLabels *labels, Spot mark, double radius);
/* False if there is no room. `leftward` is the side to try first. A name that lands far from its
 * mark is tied to it by a line. */
bool labels_place(PointLabels *labels, Canvas *canvas, Spot mark, const char *text, bool leftward);
