/* Whether the samples of a cell belong together. The median of different tests hides a change in
 * one. */
#pragma once

#include "pairs.h"

/* Dies where they plainly do not, and adds a caution where they may not. */
void check_pooling(CellPairs pairs, Samples *samples);
