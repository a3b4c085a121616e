/* Which metrics a pair of cells is compared on. */
#pragma once

#include "pairs.h"

/* Replaces `metrics` with their numbers. It stays empty if neither cell has any. */
void choose_metrics(Sizes *metrics, const CellPair *pair, const Samples *samples,
                    const AbOptions *options);
/* Says what no pair, or not every pair that has it, is compared on, and what may be wrongly
 * pooled. With --strict either is fatal, and a candidate that is a history always is. */
void check_choices(CellPairs pairs, const Samples *samples, const AbOptions *options);
