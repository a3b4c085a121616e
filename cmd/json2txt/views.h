/* Reports on a terminal. */
#pragma once

#include "grid.h"
#include "report/input.h"

/* Lays out any report. Without `all`, only the first few rows of a routine group are shown. */
void write_report(const Report *report, bool all);
