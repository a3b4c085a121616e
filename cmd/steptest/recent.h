/* One comparison a timeline, for the gate. */
#pragma once

#include "history/recent.h"

/* Writes the newest level against the one that held before the window. Returns false, and writes
 * nothing, for a timeline that ended before that or is known to be removed. */
bool write_recent(const Timeline *timeline, const RecentWindow *window, const Cautions *cautions);
