/* Corrections for making many comparisons. */
#pragma once

#include <stddef.h>

typedef enum { ADJUST_HOLM, ADJUST_BONFERRONI, ADJUST_BH } Adjustment;

/* Replaces each p of a family with its adjusted value. */
void adjust_p_values(double *p, size_t n, Adjustment method);
