/* A change and its interval, drawn against the limit in a line of text. */
#pragma once

#include "report/findings.h"

/* The largest change or end of an interval, in percent and either way. */
double farthest_change(const Findings *report);
/* Nothing if the finding has no change. */
void add_gauge(Buf *out, const Finding *finding, double farthest);
