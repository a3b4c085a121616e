/*
 * The newest points of a timeline, where they are too few to make a level. They are held against
 * the level and noise of those before, as leveltest holds new runs. But no rerun is promised, and
 * the question is asked every night, so they must be further off.
 */
#pragma once

#include "history/recent.h"

typedef struct {
	enum {
		NEWEST_USUAL,
		NEWEST_STANDS_OUT, /* as a spike does, to either side */
		NEWEST_SUSPECT,    /* worse, and too far off to be passed over */
		NEWEST_CONFIRMED,  /* likewise, in enough runs to settle it */
	} kind;
	size_t first, runs; /* the first point in question, and the runs that agree */
	double level, value;
} Newest;

/* The timeline must have its levels, and a point. Its noise is taken to be no less than
 * `least_noise`, as a fraction, unless it has none. */
Newest newest_of(const Timeline *timeline, const RecentWindow *window, double least_noise);
/* It lasts as long as the program. */
const char *describe_newest(const Newest *newest);
