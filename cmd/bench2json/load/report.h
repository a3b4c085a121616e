/* What the load testers' readers share. */
#pragma once

#include "../format.h"

/* A time with its unit behind it, as in "1.25ms", in microseconds. `unit` is for one that has none.
 */
double time_in_report(const Input *input, Str text, const char *unit);
/* In steps of 0.01, or one lost request in a million would be a rise past any limit. */
double share_pct(double part, double whole);
/* Sets `errors_pct`, since a service that only refuses looks quick. */
void set_errors(Input *input, double errors, double attempts);
