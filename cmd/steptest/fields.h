/* What steptest's records say of a change of level. */
#pragma once

#include "history/write.h"

/* The points of two levels: from `from` to `before_end`, and from `after_start` to `to`. */
typedef struct {
	size_t from, before_end, after_start, to;
} LevelSpans;

/* The levels before the shift numbered `first` and after that numbered `last`. */
LevelSpans spans_of(const Timeline *timeline, size_t first, size_t last);
/* The 95% interval for the change, in percent. */
Interval change_interval(const Timeline *timeline, LevelSpans spans, double baseline,
                         double candidate);
/* The interval, and the number of points in each level. */
void put_support(Buf *out, LevelSpans spans, Interval change_pct);
void put_shape(Buf *out, const Shift *shift);
/* The shape, and where the shift is. */
void put_shift(Buf *out, const Timeline *timeline, const Shift *shift);
