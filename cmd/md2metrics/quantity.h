/* Units, and cells that hold numbers with units: "16.7 t/s/u - 534 t/s". */
#pragma once

#include "text/numeral.h"
#include "text/snake_case.h"

typedef enum {
	UNIT_NONE,
	UNIT_RATE,  /* one of the published rates; it names the field by itself */
	UNIT_TIME,  /* converts to any other time */
	UNIT_OTHER, /* ends the field's name */
} UnitKind;

typedef struct {
	UnitKind kind;
	char name[48];
	int power; /* of ten, in seconds */
} Unit;

Unit unit_parse(Str text);

enum { MAX_QUANTITIES = 8, MAX_NUMBER_TEXT = 48 };

typedef struct {
	char json[MAX_NUMBER_TEXT];
	Unit unit;
} Quantity;

typedef struct {
	Quantity at[MAX_QUANTITIES];
	size_t n;
} Quantities;

/* False unless the whole cell is one number, or several that each have a unit. */
bool quantities_parse(Quantities *quantities, Str cell, DecimalMark mark);
/* Multiplies by 10^power. False if that is out of range. */
bool quantity_shift(Quantity *quantity, int power);
/* Drops footnote marks from the end: *, †, [1], ^1. */
Str without_footnotes(Str text);
/* Splits "Speed (t/s/u)". False, with all of it in `base`, if it does not end in a bracket. */
bool split_bracket(Str text, Str *base, Str *inside);
