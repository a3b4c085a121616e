/* The table of equivalent counters, counters.yaml. A reader takes each counter of one result under
 * its own name, and then has the table's fields set from them. */
#pragma once

#include "../format.h"

typedef enum { FROM_NCU, FROM_GPGPUSIM, FROM_GEM5, FROM_PERF, COUNTER_SOURCES } CounterSource;

/* The text of the table that is used unless `path` is set. */
Str shipped_counters(void);
void use_counters(const char *path);

/* Whether the table has a use for it. */
bool is_counter(CounterSource source, Str name);
/* Of a name that comes twice in a result, the larger value stands. `unit` may be empty. */
void take_counter(CounterSource source, Str name, double value, Str unit);
/* Sets the fields that the result lacks, and starts the next. All but `judged` are verbatim. */
void set_counters(Input *input, CounterSource source, Words judged);
void forget_counters(CounterSource source);

/* For one that is in no record. */
void pass_over_counter(Str name);
/* Says which those were, once all is read. */
void report_passed_counters(void);
