/* Sorting and ranking. As everywhere in stats/, arrays hold no NAN. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
	double value;
	size_t index;
} Ranked;

/* Sorts upward, and returns how many pairs were out of order. */
uint64_t sort_doubles(double *values, size_t n);
/* The value that would stand at `rank` if they were sorted. It reorders them. */
double select_rank(double *values, size_t n, size_t rank);
/* The caller frees these two. */
double *sorted_copy(const double *values, size_t n) __attribute__((returns_nonnull));
/* The values in rising order with their places; equal ones keep their order. */
Ranked *sorted_with_places(const double *values, size_t n);
/* Ranks from 1, ties sharing their mean rank. The caller frees them. */
double *midranks(const double *values, size_t n);
/* Sorts the numbers in `sequence` by `keys`, of which each has one. Equals keep their order. */
void sort_sequence(size_t *sequence, const double *keys, size_t n);
