/* One number to sort by: first by rising class, then by falling size. */
#pragma once

#include <math.h>
#include <stddef.h>

/* The size is squeezed to less than half a class either way, so rounding gives the class back. */
static inline double rank_key(size_t class, double size)
{
	return (double)class - atan(size) / 4;
}
