/*
 * The newest points of a series, where they lie far beyond the noise of those before them. A test
 * for a new level misses them if they disagree among themselves, or if there is only one.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How many of the newest values, from two up, have left their `fitted` level on one side; 0 if
 * none. Only the values from `from` on are looked at. */
size_t departed_points(const double *values, const double *fitted, size_t from, size_t n);

typedef enum {
	NEWEST_USUAL,
	NEWEST_STANDS_OUT, /* as a spike does */
	NEWEST_EXTREME     /* too far off to be passed over as a spike */
} NewestPoint;

NewestPoint classify_newest(const double *values, const double *fitted, size_t n);
