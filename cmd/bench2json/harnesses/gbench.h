/* Google Benchmark. Its CSV and its console text are turned into the rows of its JSON. */
#pragma once

#include "../format.h"

#define GBENCH_CELLS "cells" /* the member in which a row of the CSV has its row_object() */

/* What a log says of one of the runs in it. All zero for a file that is one run. */
typedef struct {
	size_t line;
	Str cpus, cache; /* its clock speed may differ from run to run */
} GbenchRun;

void import_gbench_rows(Input *input, const json_t *rows, GbenchRun run);
