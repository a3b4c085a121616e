/* What the words of a metric's name say together. Most callers want metric.h. */
#pragma once

#include "units/better.h"
#include "units/vocabulary.h"

typedef struct {
	Better better;
	MetricRange range;
	Dimension dimension; /* of the cost, or of what a rate counts */
	bool has_unit;       /* so that `scale` leads to seconds, bytes and the like */
	Dimension per;       /* what a rate is taken over; DIMENSION_NONE if it is no rate */
	bool is_spread;      /* by its name alone, as time_us_sd is */
	bool is_proportion;  /* a ratio, a share or a rate of something */
	bool is_harm;
	UnitScale scale;
	Str unit_text; /* where the name has a unit and is no rate */
	Str key;       /* the name with its units and synonyms made alike */
} Meaning;

/* Each name is worked out once; the result lasts as long as the program. Not for threads. */
const Meaning *meaning_of(Str name);
