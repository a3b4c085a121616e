/* Writes the comparisons. */
#pragma once

#include "pairs.h"

void write_pairs(CellPairs pairs, const Samples *samples, const AbOptions *options);
