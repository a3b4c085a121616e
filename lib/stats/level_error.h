/* How well the difference of two levels of a series is known. */
#pragma once

#include <stddef.h>

/* Half the width of a 95% interval for the difference of two medians, of `before` and of `after`
 * points, from the residuals about the levels. It takes the place of the step as given. */
double level_difference_margin(const double *residuals, size_t n, size_t before, size_t after);
