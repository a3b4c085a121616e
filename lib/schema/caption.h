/* What the words around a table say of its numbers: "Times in ms", "higher is better". */
#pragma once

#include "units/unit.h"

/* All zero says nothing. The texts are borrowed. */
typedef struct {
	Better better;
	bool is_unclear; /* it speaks of something else, such as accuracy, or of two things */
	bool is_hint;    /* a bare title such as "Latency", which says little of tables further down */
	Str unit;        /* empty if it names none */
	Str words;       /* those that it rests on */
} Caption;

/* Only what it says in so many words: "lower is better". */
Better caption_says(Str text);
Caption caption_read(Str text);
