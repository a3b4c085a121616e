/* Google Benchmark. Its CSV and its console text are turned into the rows of its JSON. */
#pragma once

#include "../format.h"

void import_gbench_rows(Input *input, const json_t *rows);
