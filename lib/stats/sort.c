#include "stats/sort.h"

#include "base/arithmetic.h"
#include "base/mem.h"

/* The choice is arithmetic, not a branch: on measurements a branch would be wrong half the time. */
static uint64_t merge(const double *left, const double *middle, const double *end, double *out)
{
	uint64_t inversions = 0;
	const double *right = middle;
	while (left < middle && right < end) {
		size_t take_right = *right < *left;
		*out++ = *right < *left ? *right : *left;
		inversions += take_right * (size_t)(middle - left);
		right += take_right;
		left += 1 - take_right;
	}
	while (left < middle)
		*out++ = *left++;
	while (right < end)
		*out++ = *right++;
	return inversions;
}

uint64_t sort_doubles(double *values, size_t n)
{
	double *spare = xrealloc(NULL, n, sizeof *spare), *from = values, *to = spare;
	uint64_t inversions = 0;
	for (size_t width = 1; width < n; width *= 2) {
		for (size_t i = 0; i < n; i += 2 * width)
			inversions += merge(from + i, from + size_min(i + width, n),
			                    from + size_min(i + 2 * width, n), to + i);
		double *merged = to;
		to = from;
		from = merged;
	}
	if (from != values)
		memcpy(values, from, n * sizeof *values);
	free(spare);
	return inversions;
}

double *sorted_copy(const double *values, size_t n)
{
	double *copy = xcopy(values, n, sizeof *copy);
	sort_doubles(copy, n);
	return copy;
}

static int by_value_and_place(const void *left, const void *right)
{
	const Ranked *a = left, *b = right;
	if (a->value != b->value)
		return a->value < b->value ? -1 : 1;
	return a->index < b->index ? -1 : 1;
}

Ranked *sorted_with_places(const double *values, size_t n)
{
	Ranked *items = xcalloc(n, sizeof *items);
	for (size_t i = 0; i < n; i++)
		items[i] = (Ranked){values[i], i};
	qsort(items, n, sizeof *items, by_value_and_place);
	return items;
}

double *midranks(const double *values, size_t n)
{
	Ranked *order = sorted_with_places(values, n);
	double *ranks = xcalloc(n, sizeof *ranks);
	for (size_t start = 0, end = 0; start < n; start = end) {
		while (end < n && order[end].value == order[start].value)
			end++;
		for (size_t i = start; i < end; i++)
			ranks[order[i].index] = (double)(start + 1 + end) / 2;
	}
	free(order);
	return ranks;
}

/* Moves the values under `limit` to the front, with no branch to guess wrong, and counts them. */
static size_t partition(double *values, size_t n, double limit)
{
	size_t under = 0;
	for (size_t i = 0; i < n; i++) {
		double value = values[i];
		values[i] = values[under];
		values[under] = value;
		under += (size_t)(value < limit);
	}
	return under;
}

double select_rank(double *values, size_t n, size_t rank)
{
	enum { MOST_ROUNDS = 64 }; /* only pivots that are always bad take more */
	for (int round = 0; round < MOST_ROUNDS; round++) {
		double pivot = values[n / 2];
		size_t under = partition(values, n, pivot);
		if (rank < under) {
			n = under;
			continue;
		}
		size_t done = under ? under : partition(values, n, nextafter(pivot, INFINITY));
		if (rank < done)
			return pivot;
		values += done;
		n -= done;
		rank -= done;
	}
	sort_doubles(values, n);
	return values[rank];
}

void sort_sequence(size_t *sequence, const double *keys, size_t n)
{
	double *in_sequence = xcalloc(n, sizeof *in_sequence);
	for (size_t i = 0; i < n; i++)
		in_sequence[i] = keys[sequence[i]];
	Ranked *sorted = sorted_with_places(in_sequence, n);
	for (size_t i = 0; i < n; i++)
		sorted[i].index = sequence[sorted[i].index];
	for (size_t i = 0; i < n; i++)
		sequence[i] = sorted[i].index;
	free(sorted);
	free(in_sequence);
}
