/* One arm's samples of one metric, reduced to the units that are independent. */
#pragma once

#include "samples.h"

typedef struct {
	size_t n;
	double *values, *sorted;
	size_t invalid;      /* values left out because no measurement can give them */
	Doubles unit_values; /* a value for each round or process, if it has them */
	Sizes units;         /* which, in rising order */
	Doubles drifts; /* percent, from the block before to the block after, in each round with both */
} ArmValues;

/* `series` may be NULL. `range` and `least_baseline` are as for is_measurement(). */
ArmValues arm_of(const Series *series, BlockValue block_value, MetricRange range,
                 double least_baseline);
void arm_release(ArmValues *arm);
