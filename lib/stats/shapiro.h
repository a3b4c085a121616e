/* The Shapiro-Wilk test of normality, by Royston's 1992 approximation. */
#pragma once

#include <stddef.h>

enum { SHAPIRO_LEAST = 3, SHAPIRO_MOST = 5000 };

/* The weights for one sample size, kept between calls because they cost more than the test. All
 * zero is empty; free `weights`. */
typedef struct {
	size_t n;
	double *weights;
} ShapiroCache;

/* NAN outside the sizes above, and for a constant sample. */
double shapiro_wilk_p(const double *sorted, size_t n, ShapiroCache *cache);
