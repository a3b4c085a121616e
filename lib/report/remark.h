/* What a report says of one comparison besides its numbers. */
#pragma once

#include "comparison/comparison.h"

/* Why the values give no ratio; empty if they give one. The text may be in `scratch`. */
Str why_no_ratio(const Record *record, const double values[SIDES], Buf *scratch);
/* Adds `text` to a remark, unless that has it already. */
void add_clause(Buf *remark, Str text);
/* The length of an opening such as "cycles +7.00%, limit 5%, ", which repeats a row's numbers. */
size_t length_of_numbers(Str reason, Str metric, double change_pct, double limit_pct);
/* Whether something is wrong with it apart from its change. */
bool has_flaws(ComparisonReader *reader, const Record *record);
