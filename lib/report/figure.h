/* Numbers for people to read. */
#pragma once

#include "ndjson/field.h"

enum { USUAL_DIGITS = 4 };

/* A value of `metric` in the unit that suits its size, as "36.1 ms". Nothing for NAN. */
void add_figure(Buf *out, Str metric, double value, int digits);
/* The same in the unit that suits another value, as a deviation is beside its mean. */
void add_figure_beside(Buf *out, Str metric, double value, double neighbour, int digits);
/* The same for a number as it was read, so that a count keeps every digit. */
void add_figure_as_read(Buf *out, Str metric, Str json, int digits);
/* Nothing for NAN. With `digits` 0 it has all its digits. */
void add_p_value(Buf *out, double p, int digits);
/* A number in a table whose heading is the field's name: rounded, a change with its sign, and in
 * the field's own unit. With `digits` 0 it is as it was read. */
void add_table_number(Buf *out, const Field *field, int digits);
