/* A step is found in a series as a whole. Whether a loss in noise still holds tonight is another
 * question, which the newest points answer. */
#pragma once

#include "history/write.h"

/* Marks a movement for the worse as within the noise, or as undecided. `scatter` is that of the
 * whole suite lately, as a fraction. */
void doubt_loss(const Timeline *timeline, const Movement *moved, double scatter, Remarks *remarks);
