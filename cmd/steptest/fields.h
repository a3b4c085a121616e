/* The parts that steptest's three kinds of record are made of. */
#pragma once

#include "history/history.h"
#include "series/pair.h"

/* The points of two levels: from `from` to `before_end`, and from `after_start` to `to`. */
typedef struct {
	size_t from, before_end, after_start, to;
} LevelSpans;

/* The levels before the shift numbered `first` and after that numbered `last`. */
LevelSpans spans_of(const Timeline *timeline, size_t first, size_t last);

/* The name under which x is written; NULL for none. */
void set_x_name(const char *name);
/* Starts a record with the identity and the branch. */
Buf *begin_timeline_record(const Timeline *timeline);
/* Returns a note if the values have no ratio, else NULL. */
const char *put_levels(Buf *out, const Timeline *timeline, double baseline, double candidate,
                       Match match);
/* The 95% interval for the change, in percent. */
Interval change_interval(const Timeline *timeline, LevelSpans spans, double baseline,
                         double candidate);
/* The two levels as sides, with the setup of each one's last point. */
Pair pair_of_levels(const Timeline *timeline, LevelSpans spans, const Cautions *cautions);
/* The interval, and the number of points in each level. */
void put_support(Buf *out, LevelSpans spans, Interval change_pct);
void put_revision(Buf *out, const Revision *revision);
void put_shape(Buf *out, const Shift *shift);
/* The shape, and where the shift is. */
void put_shift(Buf *out, const Timeline *timeline, const Shift *shift);
/* Why the outcome has failed or has no value; NULL if nothing says. */
const char *reason_of(const Timeline *timeline, const RevisionOutcome *outcome);
