/* Which fields tell one test from another. */
#pragma once

#include "records/key.h"
#include "samples.h"

/* Sets `key` and `pools_runs`, from the options and the first records of each file. */
void choose_key(Samples *samples, const AbOptions *options);
/* Adds the fields that tell cells apart: the key, the rest of the identity, arm and level. */
void add_cell_key(KeySpec *spec, const Samples *samples, const AbOptions *options);
/* Whether it is a row of somebody's table, rather than what a harness or a simulator reported. */
bool is_table_row(const Record *record);
