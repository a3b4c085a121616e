#include "stats/sort.h"

#include "base/mem.h"

static size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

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
			inversions += merge(from + i, from + smaller(i + width, n),
			                    from + smaller(i + 2 * width, n), to + i);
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

/* A byte of the number's bits, arranged so that they order as the numbers do. */
static size_t sort_byte(double value, unsigned byte)
{
	uint64_t bits;
	value += 0.0; /* -0 becomes 0 */
	memcpy(&bits, &value, sizeof bits);
	bits ^= -(bits >> 63) | (uint64_t)1 << 63;
	return bits >> 8 * byte & 0xff;
}

static void insertion_sort(Ranked *items, size_t n)
{
	for (size_t i = 1; i < n; i++) {
		Ranked item = items[i];
		size_t at = i;
		for (; at && items[at - 1].value > item.value; at--)
			items[at] = items[at - 1];
		items[at] = item;
	}
}

/* Most significant byte first, so that buckets soon fit in the cache. */
static void radix_sort(Ranked *items, Ranked *spare, size_t n, unsigned bytes_left)
{
	enum { FEW = 48, BUCKETS = 256 };
	if (n <= FEW || !bytes_left) {
		insertion_sort(items, n);
		return;
	}
	size_t next[BUCKETS + 1] = {0};
	for (size_t i = 0; i < n; i++)
		next[sort_byte(items[i].value, bytes_left - 1) + 1]++;
	for (size_t bucket = 0; bucket < BUCKETS; bucket++)
		next[bucket + 1] += next[bucket];
	for (size_t i = 0; i < n; i++)
		spare[next[sort_byte(items[i].value, bytes_left - 1)]++] = items[i];
	memcpy(items, spare, n * sizeof *items);
	for (size_t bucket = 0, start = 0; bucket < BUCKETS; start = next[bucket++])
		radix_sort(items + start, spare, next[bucket] - start, bytes_left - 1);
}

Ranked *sorted_with_places(const double *values, size_t n)
{
	Ranked *items = xcalloc(n, sizeof *items), *spare = xcalloc(n, sizeof *spare);
	for (size_t i = 0; i < n; i++)
		items[i] = (Ranked){values[i], i};
	radix_sort(items, spare, n, sizeof(double));
	free(spare);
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
