/* What can be known of a metric's values: which way is better, and which are possible. */
#pragma once

typedef enum { BETTER_UNKNOWN, BETTER_LOWER, BETTER_HIGHER, BETTER_EQUAL } Better;

/* The values that a working measurement can have. */
typedef enum {
	RANGE_ANY,
	RANGE_NOT_NEGATIVE, /* a rate, a size, or a part of a whole, such as system time */
	RANGE_POSITIVE,     /* a whole time or cycle count: it cannot fall to 0 */
} MetricRange;
