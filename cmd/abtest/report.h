/* Writes the comparisons. */
#pragma once

#include "pairs.h"

void write_pairs(Pairs pairs, const Samples *samples, const AbOptions *options);
