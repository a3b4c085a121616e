/* The output of steptest --points, read back into the timelines that it was written from. */
#pragma once

#include "history/history.h"
#include "listing/table.h"

/* Takes the metrics named, or else all. The timelines have their levels. */
void read_points(Table *input, Strings metrics, TakeTimeline *take, void *taker);
