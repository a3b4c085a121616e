/* Numbers as a chart prints them. Every text lasts as long as the program. */
#pragma once

#include "base/buf.h"

enum { CHART_DIGITS = 3 };

typedef struct {
	double size; /* in the metric's own unit */
	const char *suffix;
} ChartUnit;

/* The unit in which values up to `magnitude` read best. */
ChartUnit chart_unit(Str metric, double magnitude);
/* The metric's name without a unit that the numbers will show. */
const char *metric_title(Str metric);

const char *amount_text(double value, ChartUnit unit, int digits);
const char *quantity_text(Str metric, double value);
const char *percent_text(double percent, int digits);
/* A measured change, with as many decimals as its size deserves. */
const char *change_text(double percent);
const char *ratio_text(double ratio, int digits);
/* With commas between the thousands. */
const char *count_text(size_t count);
const char *capitalised(const char *text);
/* A hash cut to the length that git shows. Any other name is left whole. */
Str commit_abbreviated(Str commit);
