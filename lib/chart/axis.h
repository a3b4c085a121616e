/* A range of values laid along a range of pixels, with ticks at round values. */
#pragma once

#include "chart/canvas.h"

enum { FEWEST_TICKS = 3, MOST_TICKS = 12 };

typedef struct {
	double value;
	const char *label;
} Tick;

/* The least and the most of some values. */
typedef struct {
	double least, most;
} Extent;

#define NO_EXTENT ((Extent){INFINITY, -INFINITY})

/* NAN adds nothing. */
void extent_add(Extent *extent, double value);
/* Whether the values lie so far apart that only a logarithmic axis shows the small ones. */
bool extent_is_wide(Extent extent);

typedef struct {
	double low, high;
	bool logarithmic;
	double from, to; /* the pixels of `low` and `high`, which the caller sets */
	Tick ticks[MOST_TICKS];
	size_t tick_count;
} Axis;

/* An axis a little longer than the extent, which for a logarithmic one must be above 0. */
Axis axis_around(Extent extent, bool logarithmic);
/* How far along it the value is, from 0 to 1. */
double axis_fraction(const Axis *axis, double value);
/* Values beyond the ends are put at the ends. */
double axis_place(const Axis *axis, double value);

/* Each of these sets at most `room` ticks. With no metric, the values are plain numbers. */
void axis_tick_quantity(Axis *axis, Str metric, double room);
void axis_tick_plain(Axis *axis, const char *suffix, double room, bool is_signed);
/* The values are seconds since 1970. */
void axis_tick_dates(Axis *axis, double room);

double axis_label_width(const Axis *axis);
/* Draws the labels, and a grid line across `plot` for each tick. */
void axis_draw_left(const Axis *axis, Canvas *canvas, Box plot);
/* The same under the plot. The canvas goes on below the labels. */
void axis_draw_below(const Axis *axis, Canvas *canvas, Box plot);
/* Only the labels, on a line level with `y`. One that would touch the last is left out. */
void axis_draw_labels(const Axis *axis, Canvas *canvas, double y);
