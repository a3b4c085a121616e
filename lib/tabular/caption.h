/* What the words around a table say of its numbers: "Times in ms", "higher is better". */
#pragma once

#include "units/unit.h"

/* From the weakest to the surest. */
typedef enum {
	CAPTION_SILENT,
	CAPTION_UNCLEAR,  /* speaks of something else, such as accuracy, or of two things */
	CAPTION_SUGGESTS, /* a short title such as "Latency" */
	CAPTION_STATES,   /* a unit, or which way is better */
} CaptionForce;

/* All zero says nothing. */
typedef struct {
	CaptionForce force;
	Better better;
	bool says_better;  /* in so many words */
	bool is_inherited; /* from a section that the table's own is part of */
	Unit unit;
	Str words; /* those that it rests on, borrowed from the text */
} Caption;

Caption caption_read(Str text);
/* What two texts above one table say together. */
Caption caption_join(Caption earlier, Caption later);
