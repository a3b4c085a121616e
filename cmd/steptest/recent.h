/* One comparison a timeline, for the gate. */
#pragma once

#include "history/history.h"

/* Writes the newest level against the one that held `window` points ago. Returns false, and writes
 * nothing, for a timeline that ended before that or is known to be removed. */
bool write_recent(const Timeline *timeline, size_t window, LeastChange least,
                  const Cautions *cautions);
