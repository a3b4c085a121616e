/* What the reports of wrk and sysbench share. */
#pragma once

#include "../format.h"

/* A time with its unit behind it, as in "1.25ms", in microseconds. `unit` is for one that has none.
 */
double time_in_report(const Input *input, Str text, const char *unit);
/* Sets `errors_pct`, since a service that only refuses looks quick. */
void set_errors(Input *input, double errors, double attempts);
