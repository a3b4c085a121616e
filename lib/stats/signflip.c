#include "stats/signflip.h"

#include <math.h>

#include "base/mem.h"
#include "stats/distribution.h"
#include "stats/random.h"
#include "stats/sort.h"

/* The 2^n sums of the values under every choice of signs. */
static void signed_sums(const double *values, size_t n, double *sums)
{
	sums[0] = 0;
	for (size_t i = 0, count = 1; i < n; i++, count *= 2) {
		for (size_t j = 0; j < count; j++) {
			sums[count + j] = sums[j] + values[i];
			sums[j] -= values[i];
		}
	}
}

static double *sorted_signed_sums(const double *values, size_t n)
{
	double *sums = xcalloc((size_t)1 << n, sizeof *sums);
	signed_sums(values, n, sums);
	sort_doubles(sums, (size_t)1 << n);
	return sums;
}

/* Meets in the middle: each sum is one from the first half plus one from the second. */
static double exact_p(const double *differences, size_t n, double threshold)
{
	size_t half = n / 2, n_first = (size_t)1 << half, n_second = (size_t)1 << (n - half);
	double *first = sorted_signed_sums(differences, half),
	       *second = sorted_signed_sums(differences + half, n - half);
	double reaching = 0;
	for (size_t i = 0, j = n_second; i < n_first; i++) {
		while (j && first[i] + second[j - 1] >= threshold)
			j--;
		reaching += (double)(n_second - j);
	}
	free(first);
	free(second);
	return fmin(1, ldexp(2 * reaching, -(int)n));
}

/* Each random byte picks the signs of eight differences from a table of their sums. */
static double sampled_p(const double *differences, size_t n, double threshold)
{
	enum { SIGNS = 8, SUMS = 1 << SIGNS, BYTES_PER_DRAW = sizeof(uint64_t) };
	size_t tables = (n + SIGNS - 1) / SIGNS, reaching = 1;
	double *padded = xcalloc(tables * SIGNS, sizeof *padded),
	       *sums = xcalloc(tables * SUMS, sizeof *sums);
	memcpy(padded, differences, n * sizeof *padded);
	sort_doubles(padded, n); /* so that their order does not change p */
	for (size_t t = 0; t < tables; t++)
		signed_sums(padded + SIGNS * t, SIGNS, sums + SUMS * t);
	Random random = {1};
	for (size_t draw = 0; draw < SIGN_FLIP_DRAWS; draw++) {
		double sum = 0;
		uint64_t bits = 0;
		for (size_t t = 0; t < tables; t++) {
			bits = t % BYTES_PER_DRAW ? bits >> SIGNS : random_bits(&random);
			sum += sums[SUMS * t + bits % SUMS];
		}
		reaching += fabs(sum) >= threshold;
	}
	free(padded);
	free(sums);
	return (double)reaching / (SIGN_FLIP_DRAWS + 1);
}

double sign_flip_p(const double *differences, size_t n)
{
	double sum = 0, size = 0, squares = 0;
	for (size_t i = 0; i < n; i++) {
		sum += differences[i];
		size += fabs(differences[i]);
		squares += differences[i] * differences[i];
	}
	if (n > SIGN_FLIP_SAMPLED)
		return sum == 0 ? 1
		                : fmax(2 * normal_cdf(-fabs(sum) / sqrt(squares)), sign_flip_least_p(n));
	/* Sums that are equal but for rounding must count as reaching it. */
	const double rounding = 1e-12;
	double threshold = fabs(sum) - rounding * size;
	return n <= SIGN_FLIP_EXACT ? exact_p(differences, n, threshold)
	                            : sampled_p(differences, n, threshold);
}

double sign_flip_least_p(size_t n)
{
	return n <= SIGN_FLIP_EXACT ? fmin(1, ldexp(2, -(int)n)) : 1.0 / (SIGN_FLIP_DRAWS + 1);
}

const char *sign_flip_method(size_t n)
{
	if (n <= SIGN_FLIP_EXACT)
		return "sign-flip";
	return n <= SIGN_FLIP_SAMPLED ? "sign-flip-sampled" : "sign-flip-normal";
}
