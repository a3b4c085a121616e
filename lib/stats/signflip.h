/* Paired differences: could their sum be as far from 0 if each sign were the toss of a coin? */
#pragma once

#include <stddef.h>

/* Exact up to this many differences; past it, this many seeded draws. */
enum { SIGN_FLIP_EXACT = 32, SIGN_FLIP_DRAWS = 199999 };

/* Two-sided. */
double sign_flip_p(const double *differences, size_t n);
double sign_flip_least_p(size_t n);
