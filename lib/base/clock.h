/* Clocks, in seconds. */
#pragma once

#include <time.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
enum { MS_PER_SECOND = 1000, US_PER_SECOND = 1000000, NS_PER_SECOND = 1000000000 };

/* 0 if the clock cannot be read. */
static inline double clock_seconds(clockid_t clock)
{
	struct timespec now = {0};
	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / NS_PER_SECOND;
}

/* A clock that never goes back. */
static inline double monotonic_seconds(void)
{
	return clock_seconds(CLOCK_MONOTONIC);
}
