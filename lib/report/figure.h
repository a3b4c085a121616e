/* Numbers for people to read, the same in a table and in its chart. */
#pragma once

#include "ndjson/field.h"

enum { USUAL_DIGITS = 4, GLANCE_DIGITS = 3 };

/* A value of `metric` in the unit that suits its size, as "36.1 ms". Nothing for NAN. */
void add_figure(Buf *out, Str metric, double value, int digits);
/* The same in the unit that suits another value, as a deviation is beside its mean. */
void add_figure_beside(Buf *out, Str metric, double value, double neighbour, int digits);
/* The same for a number as it was read, so that a count keeps every digit. */
void add_figure_as_read(Buf *out, Str metric, Str json, int digits);
/* "+12.50%", and nothing for NAN. With `digits` 0 it has all its digits, and no unit. */
void add_change(Buf *out, double percent, int digits);
/* "1.25×", and nothing for NAN. */
void add_ratio(Buf *out, double ratio);

/* The texts below last as long as the program. */

/* What add_figure writes, or "no value". */
const char *quantity_text(Str metric, double value);
const char *change_text(double percent);
const char *ratio_text(double ratio);
/* The metric's name without a unit that the numbers will show. */
const char *metric_title(Str metric);
const char *capitalised(const char *text);
/* Like buf_keep, with any NUL spelt out, since it would end the text early. */
const char *keep_text(Buf *text);

/* A hash cut to the length that git shows. Any other name is left whole. */
Str commit_abbreviated(Str commit);
