/* Decimal text to double and back, exactly. No program calls setlocale, so the mark is always a
 * point. */
#pragma once

#include "base/buf.h"

/* Under this, every integer is a double, with room to spare. */
#define EXACT_INTEGERS 1e15

/* All of `text` as [+-]digits[.digits][e[+-]digits]. False for other text, and past a double's
 * range. */
bool number_parse(Str text, double *value);
/* The same, with or without a % after it. */
bool number_parse_percent(Str text, double *percent);
/* The shortest text that reads back as `value`, which must be finite. */
void number_format(Buf *out, double value);
/* At least `digits` significant digits and the whole integer part: for people to read. */
void number_format_rounded(Buf *out, double value, int digits);
/* A signed percentage with two decimals, or more where those would show a change as none. */
void number_format_change(Buf *out, double percent);
/* value * 10^power as decimal arithmetic gives it: 44.6 and -3 make 0.0446. */
double number_shift(double value, int power);
/* Whether `text` is an optional minus sign and digits. */
bool number_is_integer(Str text);
