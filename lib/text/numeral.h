/* Numbers as people write them. */
#pragma once

#include "base/buf.h"

/* The values follow the choices of DECIMAL_OPTION. */
typedef enum { DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

#define DECIMAL_OPTION(mark)                                                           \
	{                                                                                  \
		"decimal", 0, "point|comma", OPT_CHOICE, &(mark), "the decimal mark in tables" \
	}

/*
 * If all of `text` is one number, with or without thousands separators, appends it as JSON, every
 * digit kept, and returns true. "007" is no number: it is a name.
 */
bool written_number(Buf *json, Str text, DecimalMark mark);
bool is_written_number(Str text, DecimalMark mark);
/* Removes a space or an apostrophe that three digits follow, as in "1 234". */
bool take_group_space(Str *text);
