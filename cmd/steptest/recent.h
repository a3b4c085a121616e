/* What --recent writes: one comparison a timeline, and one for a suite that moved or broke. */
#pragma once

#include "history/recent.h"

/* The timelines must have their levels. Returns how many have ended, and are left out. */
size_t write_recent(const History *history, const RecentWindow *window, const Cautions *cautions);
