/* Spans of time, in seconds. */
#pragma once

#include "base/buf.h"

/* A number and a unit from ns to h, as in "100us" or "1.5 s". A bare number is not a duration. */
bool duration_parse(Str text, double *seconds);
/* The same, but a bare number counts as seconds: for settings that can be nothing else. */
bool duration_parse_setting(Str text, double *seconds);
/* As "2h05m", "3m20s" or "0.25s". */
void duration_format(Buf *out, double seconds);
