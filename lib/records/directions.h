/* A file's own word on which way is better: "directions":{"METRIC":"lower"} in a measurement. */
#pragma once

#include "base/map.h"
#include "records/metric.h"

/* The record's "directions" as JSON; empty if it has none. Anything but an object of lower, higher
 * and equal is fatal. */
Str record_directions(const Record *record);
/* What `directions` says of `metric`, in any of its units. */
Better stated_better(Str directions, Str metric);
/* The direction that holds: --better's, else the stated one, else the grammar's. */
Better settle_better(Better stated, Str metric);
/* Of two statements about one metric. Where they conflict, only no change is safe. */
Better reconcile_better(Better a, Better b);
/* Never where the direction is unknown, or where only no change is good. */
bool is_improvement(Better better, double before, double after);
/* Warns of each --better that is for none of `metrics`. With `strict` that is fatal. */
void check_declared_metrics(const Map *metrics, bool strict);
