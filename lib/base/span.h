/*
 * The inner loops of the scanners. Each skips bytes of one kind in text that ends in NUL and
 * TEXT_PADDING, and has a portable twin that the unit tests hold it against.
 */
#pragma once

#include <stdint.h>

#include "base/str.h"

static inline uint64_t load_word(const char *p)
{
	uint64_t word;
	memcpy(&word, p, sizeof word);
	return word;
}

/* Stops at a quote, a backslash or a control character. */
static inline const char *span_plain_portable(const char *p)
{
	while ((unsigned char)*p >= ' ' && *p != '"' && *p != '\\')
		p++;
	return p;
}

static inline const char *span_digits_portable(const char *p)
{
	while (is_digit(*p))
		p++;
	return p;
}

#ifdef __SSE2__
#include <emmintrin.h>

static inline __m128i bytes_at_most(__m128i bytes, char most)
{
	return _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(most)), bytes);
}

static inline const char *span_plain(const char *p)
{
	for (;; p += 16) {
		__m128i bytes = _mm_loadu_si128((const __m128i *)p);
		__m128i marks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')),
		                             _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
		unsigned stops =
		    (unsigned)_mm_movemask_epi8(_mm_or_si128(marks, bytes_at_most(bytes, ' ' - 1)));
		if (stops)
			return p + __builtin_ctz(stops);
	}
}

static inline const char *span_digits(const char *p)
{
	for (;; p += 16) {
		__m128i values = _mm_sub_epi8(_mm_loadu_si128((const __m128i *)p), _mm_set1_epi8('0'));
		unsigned stops = (unsigned)_mm_movemask_epi8(bytes_at_most(values, 9)) ^ 0xffffU;
		if (stops)
			return p + __builtin_ctz(stops);
	}
}
#else
#define span_plain span_plain_portable
#define span_digits span_digits_portable
#endif
