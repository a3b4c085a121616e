/* Paired differences: could their sum be as far from 0 if each sign were the toss of a coin? */
#pragma once

#include <stddef.h>

/* Exact up to the first number of differences; up to the second, from seeded draws; past it, from
 * the normal approximation. */
enum { SIGN_FLIP_EXACT = 32, SIGN_FLIP_SAMPLED = 1000, SIGN_FLIP_DRAWS = 199999 };

/* Two-sided. */
double sign_flip_p(const double *differences, size_t n);
double sign_flip_least_p(size_t n);
const char *sign_flip_method(size_t n);
