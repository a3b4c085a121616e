/* What math.h lacks. */
#pragma once

#include <math.h>
#include <stddef.h>

static inline size_t size_min(size_t a, size_t b)
{
	return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
	return a > b ? a : b;
}

/* These two give -1, 0 or 1, as qsort wants. */
static inline int compare_sizes(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

static inline int compare_doubles(double a, double b)
{
	return (a > b) - (a < b);
}

/* For qsort, on an array of size_t. */
static inline int by_size(const void *left, const void *right)
{
	return compare_sizes(*(const size_t *)left, *(const size_t *)right);
}

static inline double clamped(double value, double low, double high)
{
	return fmin(fmax(value, low), high);
}

/* To the nearest of so many parts of 1. */
static inline double round_to(double value, int parts)
{
	return round(value * parts) / parts;
}
