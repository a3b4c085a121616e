/* The ways to show records. Each takes a table at its start, and writes all of it. */
#pragma once

#include "grid.h"
#include "listing/table.h"
#include "report/report.h"

/* Few enough to take in at a glance. */
enum { GLANCE_DIGITS = 3 };

/* Without `all`, only the first few rows of a routine topic are shown. */
void show_comparisons(const Report *report, bool all);
/* False, with nothing written, unless the records hold repeated measurements. */
bool show_samples(Table *table, Strings metrics);
/* False, with nothing written, unless the records are results over several revisions. */
bool show_history(Table *table, Strings metrics);
/* For the records of steptest --points. */
void show_points(Table *table);
/* For the records of simfit. */
void show_fit(Table *table);
void show_table(Table *table);
