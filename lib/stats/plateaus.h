/* Series with no noise, as a simulator gives: their values repeat, and seldom come back. */
#pragma once

#include "base/mem.h"

bool is_noiseless(const double *values, size_t n);
/* The places at which such a series steps; none for any other. Stretches of noise are left whole,
 * with the plateaus beside them. The caller frees the places. */
Sizes exact_steps(const double *values, size_t n);
