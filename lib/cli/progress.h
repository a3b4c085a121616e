/* One line of progress and time left on stderr, if that is a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
	const char *unit;
	size_t total, done_before;
	double started, shown;
	bool visible;
} Progress;

/* `done_before` units were finished earlier, and say nothing about the pace. */
Progress progress_start(const char *unit, size_t total, size_t done_before);
void progress_show(Progress *progress, size_t done);
void progress_end(const Progress *progress);
