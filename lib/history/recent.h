/* What has happened to a timeline lately. Its levels must have been found. */
#pragma once

#include "history/history.h"

typedef struct {
	size_t points; /* how many of the newest are recent */
	LeastChange least;
	/* What the user has declared. Either may be NULL. */
	bool (*accepts)(const Timeline *timeline, const Shift *shift);
	bool (*is_removed)(const Timeline *timeline);
} RecentWindow;

/* What happened to the level in the window. */
typedef struct {
	double baseline, candidate;
	size_t first_shift;   /* that reaches into the window; the number of shifts if none does */
	const Shift *largest; /* of those that are not accepted */
	size_t accepted;
} Movement;

/* The point just before the window, or the first. */
size_t window_start(const Timeline *timeline, const RecentWindow *window);
/* The timeline must have a point. */
Movement movement_in(const Timeline *timeline, const RecentWindow *window);
/* How far the newest point is from its level, as a note that lasts as long as the program. */
const char *describe_newest(const Timeline *timeline);
/* A new benchmark that measures nothing is broken, though no earlier level shows what it lacks. */
bool is_new_and_null(const Timeline *timeline, const RecentWindow *window);
/* Whether it stopped before the window, or has stopped and is known to be removed. */
bool timeline_has_ended(const Timeline *timeline, const RecentWindow *window);
