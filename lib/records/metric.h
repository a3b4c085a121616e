/* What a metric's name says: which way is better, and its unit. */
#pragma once

#include "ndjson/field.h"
#include "units/better.h"

#define BETTER_OPTION(list)                                                                       \
	{                                                                                             \
		"better", 0, "METRIC=WAY", OPT_LIST, &(list), "say that lower, higher or equal is better" \
	}

Better better_parse(Str name);
/* "lower", "higher" or "equal"; NULL if it is unknown. */
const char *better_word(Better better);

/* Takes the arguments of --better, which then override what names say. */
void metric_declare(Strings assignments);
/* The names given to --better. */
Strings metric_declared(void);
/* What --better said of it, if anything. */
Better metric_declared_better(Str name);
Better metric_better(Str name);
/* Whether it is what someone hopes for, as target_fps is, and no measurement. */
bool metric_is_target(Str name);
/* Whether it is compared without being named. */
bool metric_is_known(Str name);
/* Whether the names are equal, or differ only in a unit that can be converted. */
bool metric_same_quantity(Str a, Str b);
/* The field of this name, or else the same quantity in another unit. */
const Field *record_find_metric(const Record *record, const char *name);
/* The first field that is this quantity, in any unit. */
const Field *record_find_quantity(const Record *record, Str name);
/* `value`, measured as `from`, in the unit of `to`. */
double metric_convert(double value, Str from, Str to);
/* Appends a text that two names share exactly when they are the same quantity: a key for a Map. */
void metric_quantity_key(Buf *out, Str name);
/* Whether the field is the spread of another in this record, as min and max are beside a mean. */
bool metric_is_spread(const Record *record, Str name);
/* Whether a name that could be a metric's stands over a description in this record, as "runtime"
 * does over "node". A name with a unit never does. */
bool metric_is_description(const Record *record, Str name);

MetricRange metric_range(Str name);
/* Whether the field is a relative change, which is shown with its sign. */
bool is_change_field(Str name);
