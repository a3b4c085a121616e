/* Numbers with units, as cells hold them: "12.5 ms", "2.275 ± 0.046", "2m23s", "4.7k", "95%". */
#pragma once

#include "text/numeral.h"
#include "units/unit.h"

enum { MAX_QUANTITIES = 8, MAX_NUMBER_TEXT = 48 };

typedef struct {
	double value;
	char json[MAX_NUMBER_TEXT]; /* the same, with every digit of a long integer */
	double spread;              /* what follows ±, in the same unit; NAN if nothing does */
	Unit unit;                  /* all zero if the cell gives none */
	Str unit_text;              /* as the cell has it */
	int magnitude;              /* the power of ten of a "k" or "M", which is already in `value` */
	bool is_approximate;        /* "~100" */
} Quantity;

/* False unless all of the cell is one number, with perhaps a unit, a spread and footnote marks. */
bool quantity_parse(Quantity *quantity, Str cell, DecimalMark mark);
void quantity_set(Quantity *quantity, double value);
/* Scales the value and the spread. False if that is out of range. */
bool quantity_scale(Quantity *quantity, UnitScale scale);

typedef struct {
	Quantity at[MAX_QUANTITIES];
	size_t n;
} Quantities;

/* One quantity, or several that each have a unit: "16.7 t/s/u - 534 t/s". */
bool quantities_parse(Quantities *quantities, Str cell, DecimalMark mark);

/* Drops footnote marks from the end: *, †, [1], ^1. */
Str without_footnotes(Str text);
/* Drops what ranks a number among others: "(1.2x)", "(+5%)", a medal. */
Str without_ranking(Str text);
/* Splits "Speed (t/s/u)". False, with all of it in `base`, if it does not end in a bracket. */
bool split_bracket(Str text, Str *base, Str *inside);
