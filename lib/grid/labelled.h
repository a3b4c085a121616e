/* Lines in which each value has its label: "Time: 12 ms", "Sort took 3 s" or "sort n=100 time=3ms".
 */
#pragma once

#include "grid/grid.h"

typedef struct {
	Str label, value;
} Labelled;

typedef VEC(Labelled) LabelledValues;

/* Replaces `values` by the line's, which may be none. Text before them is labelled "name". */
void labelled_parse(LabelledValues *values, Str line);
/* Whether the value is a number, or a factor such as "3x". */
bool labelled_is_number(Labelled one);
/* Whether the text is a time or a rate, by its unit. */
bool is_speed(Str text);
/* A row of the labels, or of the values. */
GridRow labelled_row(Document *document, LabelledValues values, bool of_labels, size_t line);
