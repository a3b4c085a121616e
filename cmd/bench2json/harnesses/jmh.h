/* What JMH's three formats share. Its "score" is a time or a rate, and only the unit tells which.
 */
#pragma once

#include "../format.h"

/* Sets the mode and the score. Returns the score's field, for its spread. */
const char *set_jmh_score(Input *input, Str mode, double score, Str unit);
/* Sets a profiler's or a counter's result, if it is of a kind that two runs can compare.
 * `primary` is the field of the benchmark's own score. */
void set_jmh_secondary(Input *input, const char *primary, Str label, double score, Str unit);
/* In a table, a secondary result is the row "NAME:LABEL". False for any other name. */
bool split_jmh_label(Str name, Str *label);
