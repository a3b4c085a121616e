/* What a column's header says of its numbers: their unit, their scale and their conditions. */
#pragma once

#include "base/str.h"

/* Removes the unit from "Speed (t/s/u)" or "ttft ms", and gives its text. False if there is none.
 */
bool take_unit(Str *header, Str *unit);
/* Removes the scale from "FPS (k)" or "Params (B)", and returns its power of ten. */
int take_scale(Str *header);
/* "Latency (1000 QPS)", "p99 at 60 fps" and "Read 4 KB" without the amount, which is no unit. */
Str without_condition(Str header);
/* Whether it counts a model's parameters or operations, so that "B" is billions. */
bool counts_model(Str header);
