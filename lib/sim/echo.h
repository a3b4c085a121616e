/* A command that passes its input through would hand the hardware's numbers back as its own, and
 * they would compare as a perfect match. */
#pragma once

#include "ndjson/field.h"

/* Whether the result is the input over again, and the input has a number that could be compared. */
bool is_mere_echo(const Record *result, const Record *input);
/* The result's text without the metrics that it only passed through. */
Str without_echoed_metrics(const Record *result, const Record *input);
/* A command that hands back only part of its input looks like an exact simulator, so all that can
 * be done is to count the metrics that came back unchanged, and to name those that always did. */
void count_exact_matches(const Record *result, const Record *input);
void warn_of_exact_matches(void);
