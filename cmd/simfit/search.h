/* The search for the point with the least sum of squared errors. */
#pragma once

#include "response.h"

/* Never worse than `start`, nor a pass that failed. Puts the least cost of each combination of
 * choices into `costs`. */
const Pass *search(Fit *fit, const Pass *start, double *costs);
