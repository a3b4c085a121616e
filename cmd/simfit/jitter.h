/* A simulator that is random, or chaotic, gives other results at points that are almost the same.
 * Slopes over a fine step are then noise, and a search by them ends anywhere. */
#pragma once

#include "response.h"

/* If the results jitter around this pass, sets the calibration's slack, lengthens the fine steps to
 * rise above it, and returns the jitter of a typical row as a share of its result. Otherwise 0. */
double allow_for_jitter(Fit *fit, const Pass *around);
