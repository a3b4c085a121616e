/* SplitMix64: the same sequence from the same seed on every machine. Resumed studies rely
 * on that. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
	uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random)
{
	uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
	return bits ^ bits >> 31;
}

/* From 0 to limit - 1. The bias, limit / 2^64, is of no account. */
static inline size_t random_below(Random *random, size_t limit)
{
	return (size_t)(random_bits(random) % limit);
}
