/* The ways to show records. Each takes a table at its start, and writes all of it. */
#pragma once

#include "grid.h"
#include "report/findings.h"
#include "report/input.h"

/* Lays out any report. Without `all`, only the first few rows of a routine group are shown. */
void write_report(const Report *report, bool all);

/* Without `all`, only the first few rows of a routine topic are shown. */
void show_comparisons(const Findings *report, bool all);
/* False, with nothing written, unless the records hold repeated measurements. */
bool show_samples(Table *table, Strings metrics);
/* For the records of simfit. */
void show_fit(Table *table);
void show_table(Table *table);
