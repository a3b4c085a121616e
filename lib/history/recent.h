/* What has happened to a timeline lately. Its levels must have been found. */
#pragma once

#include "history/history.h"

typedef struct {
	size_t points; /* how many of the newest are recent */
	LeastChange least;
	/* What the user has declared. Either may be NULL. */
	double (*allowance)(const Timeline *timeline, const Shift *shift);
	bool (*is_removed)(const Timeline *timeline);
} RecentWindow;

/* What happened to the level in the window. */
typedef struct {
	double baseline, candidate;
	size_t first_shift;   /* that reaches into the window; the number of shifts if none does */
	const Shift *largest; /* of those that are not accepted */
	size_t accepted;
} Movement;

/* As much of the way from one level to the other as an allowance covers; see known_allowance. */
double accepted_level(double before, double after, double allowance);
/* The baseline moves with an accepted step, so that other changes still count. */
void accept_step(Movement *moved, double before, double accepted);
/* The point just before the window, or the first. The window holds no inherited points. */
size_t window_start(const Timeline *timeline, const RecentWindow *window);
/* The timeline must have a point. */
Movement movement_in(const Timeline *timeline, const RecentWindow *window);

/* Small steps before the window that add to a loss within it. */
typedef struct {
	const Shift *first; /* NULL if there are none */
	double change_pct;  /* since the level before that */
} Creep;

Creep creep_before(const Timeline *timeline, const RecentWindow *window, const Movement *moved);

/* These need no levels. */

/* A new benchmark that measures nothing is broken, though no earlier level shows what it lacks. */
bool is_new_and_null(const Timeline *timeline, const RecentWindow *window);
/* Whether it stopped before the window, or has stopped and is known to be removed. */
bool timeline_has_ended(const Timeline *timeline, const RecentWindow *window);
