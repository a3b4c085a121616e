/*
 * The newest points of a series, where they lie far beyond the noise of those before them. A test
 * for a new level misses them if they disagree among themselves.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How many of the newest values, from two up, have left their `fitted` level on one side; 0 if
 * none. Only the values from `from` on are looked at. */
size_t departed_points(const double *values, const double *fitted, size_t from, size_t n);
/* The same for the oldest of the values before `to`. */
size_t departed_first_points(const double *values, const double *fitted, size_t to);
