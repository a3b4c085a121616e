/* A metric's values for people: "36.1 ms", "1.2 GiB", "4.7k/s". */
#pragma once

#include "units/vocabulary.h"

/* One unit for a whole column or axis. */
typedef struct {
	UnitScale scale;   /* unit_scale_apply() turns a value of the metric into what is shown */
	const char *label; /* "ms", "GiB", "k/s", "M", "%", or "" */
	bool is_spaced;    /* a space stands between a number and the label */
} DisplayUnit;

/* The unit in which `typical`, such as the largest or the median value, reads best. */
DisplayUnit display_unit(Str metric, double typical);
/* The name without a unit that ends it, to stand beside a label: "time" for time_us. */
Str display_name(Str metric);
