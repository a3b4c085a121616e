/* Google Benchmark. Its CSV and its console text are turned into the rows of its JSON. */
#pragma once

#include "../format.h"

#define GBENCH_CELLS "cells" /* the member in which a row of the CSV has its row_object() */

void import_gbench_rows(Input *input, const json_t *rows, size_t line);
