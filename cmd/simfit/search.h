/* The search for the point with the least sum of squared errors. */
#pragma once

#include "response.h"

/* Never worse than `start`, nor a pass that failed. */
const Pass *search(Fit *fit, const Pass *start);
