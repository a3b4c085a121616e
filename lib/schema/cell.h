/* Cells that hold a number with something beside it, or that say why they hold none. */
#pragma once

#include "text/failure.h"
#include "text/quantity.h"

/* How a cell was read. All after AS_WRITTEN leave some doubt. */
typedef enum {
	UNREADABLE,
	AS_WRITTEN,
	AS_EXACT,      /* ~100 */
	AS_BOUND,      /* <1 ms */
	AS_MINUTES,    /* 1:23 */
	AS_MIDDLE,     /* 5-10 ms */
	WITHOUT_REMARK /* 2.4 ns (416 MHz) */
} Reading;

/* A bound is read only if the true value can only be `better`, or else better by its unit. */
Reading read_cell(Quantities *found, Str cell, DecimalMark mark, Better better);
/* What follows "is read" in a caution. */
const char *reading_words(Reading reading);

/* Whether either may be the number that counts, as in "12 (15)" and "77% (534)". */
bool are_rivals(const Quantity *first, const Quantity *in_bracket);
bool has_digit(Str text);
/* Whether it says that there is no value, without saying that anything went wrong. */
bool is_blank_cell(Str cell);
