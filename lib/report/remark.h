/* What a report says of one comparison besides its numbers. */
#pragma once

#include "report/findings.h"

/* Sets the remark and the aside of a finding whose topic and values have been read. */
void read_remark(Findings *report, Finding *finding, const Record *record);
