/* Google Benchmark. Its CSV and its console text are turned into the rows of its JSON. */
#pragma once

#include "../format.h"

#define GBENCH_CAUTION "caution text" /* the member that has a doubt about a row */
#define GBENCH_CELLS "cells" /* the member in which a row of the CSV has its row_object() */

/* Where a run starts in its file, and on what it ran. What is not stated is zero. */
typedef struct {
	size_t line;
	Str program;
	double cpus, cache_kib; /* the largest cache; the clock speed differs from run to run */
} GbenchRun;

/* Takes a line of the description that precedes the results. False if it is none. */
bool describe_gbench_run(GbenchRun *run, Str line);
void import_gbench_rows(Input *input, const json_t *rows, GbenchRun run);
