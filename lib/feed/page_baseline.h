/* Baselines that md2metrics stored before it told parameters from results. */
#pragma once

#include "feed/feed.h"

/*
 * Release 0.1.0 made a row's name of every cell left of the results, measured ones too, and
 * numbered rows in `run` where they now have a `case`. A baseline row that matches nothing takes
 * the identity of the candidate row that was made from the same cells. Both feeds have looked ahead
 * to their end.
 */
void update_page_baseline(Feed *baseline, const Feed *candidate);
