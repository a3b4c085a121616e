/* Random numbers for simulated studies. */
#pragma once

#include <math.h>

#include "stats/random.h"

/* Above 0, and at most 1. A double holds 53 of the 64 bits. */
static inline double draw_uniform(Random *random)
{
	return (double)((random_bits(random) >> 11) + 1) * 0x1p-53;
}

/* Box and Muller's method. */
static inline double draw_normal(Random *random)
{
	double length = sqrt(-2 * log(draw_uniform(random)));
	return length * cos(2 * M_PI * (draw_uniform(random) - 0x1p-53));
}
