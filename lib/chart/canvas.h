/*
 * An SVG picture, drawn from the top down. Lengths are pixels, and `classes` are those of
 * chart.css. Text is measured by estimate, since the reader's font is not known.
 */
#pragma once

#include "base/buf.h"

enum {
	CHART_MARGIN = 16,
	LINE_HEIGHT = 16,
	TEXT_DROP = 4,     /* from the middle of a line of text to its baseline */
	LABEL_GAP = 8,     /* between a label and what it names */
	NARROW_CHART = 560 /* below this width, names go above their rows */
};

typedef struct {
	double x, y;
} Spot;

typedef struct {
	double left, top, right, bottom;
} Box;

typedef enum { MARK_DOT, MARK_DIAMOND, MARK_SQUARE, MARK_UP, MARK_DOWN } MarkShape;

/* Marks that differ in colour also differ in shape. */
typedef struct {
	const char *colour;
	MarkShape shape;
} Ink;

typedef struct {
	Ink ink;
	const char *text;
} LegendEntry;

typedef struct {
	double width;
	const char *title; /* NULL for the chart's own */
	double y;          /* how far down it has been drawn */
	Buf body, description;
} Canvas;

/* The rules of chart.css, which a page with charts in it must have once. */
Str chart_style_sheet(void);

/* Starts with the title, unless the canvas has its own, and the subtitle. Either may be empty. */
void canvas_heading(Canvas *canvas, const char *title, const char *subtitle);
/* Appends the svg element and frees the canvas. A whole file has the style sheet in it. */
void canvas_finish(Canvas *canvas, Buf *out, bool whole_file);

/* Each of these takes the next lines of the canvas. */
void canvas_subheading(Canvas *canvas, const char *text);
void canvas_note(Canvas *canvas, const char *text);
void canvas_legend(Canvas *canvas, const LegendEntry *entries, size_t count);

/* `at` is level with the middle of the text. */
void canvas_text(Canvas *canvas, Spot at, const char *classes, const char *text);
/* Rises at 45 degrees, and ends at `at`. */
void canvas_slanted_text(Canvas *canvas, Spot at, const char *text);
void canvas_line(Canvas *canvas, Spot from, Spot to, const char *classes);
void canvas_box(Canvas *canvas, Box box, const char *classes);
void canvas_mark(Canvas *canvas, Spot at, Ink ink, double radius);
/* Many marks as one element. Of those that fall on one pixel, one is drawn. */
void canvas_crowd(Canvas *canvas, const Spot *spots, size_t count, Ink ink, double radius);
void canvas_polyline(Canvas *canvas, const Spot *spots, size_t count, const char *classes);
/* What is drawn between these shows `hint` under the pointer. */
void canvas_begin_hint(Canvas *canvas, const char *hint);
void canvas_end_hint(Canvas *canvas);

/* From -0.5 to 0.5, so that the offsets of any run of numbers are spread evenly. */
double scattered(size_t number);

/* The inks for arms and other groups. Past the last they are all one grey. */
enum { SERIES_INKS = 5 };
Ink series_ink(size_t number);
