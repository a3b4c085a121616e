#include "arm.h"

#include <math.h>

#include "stats/sort.h"

/* Blocks before and after count alike, whatever their sizes. */
static void add_unit(ArmValues *arm, size_t unit, const Doubles *by_position,
                     BlockValue block_value)
{
	double value[POSITIONS], sum = 0, blocks = 0;
	for (Position position = ANYWHERE; position < POSITIONS; position++) {
		const Doubles *block = &by_position[position];
		value[position] = block_value == BLOCK_MEAN ? mean_of(block->at, block->n)
		                                            : median_of(block->at, block->n);
		if (block->n) {
			sum += value[position];
			blocks++;
		}
	}
	PUSH(arm->units, unit);
	PUSH(arm->unit_values, sum / blocks);
	double drift = change_pct_of(value[BEFORE], value[AFTER]);
	if (!isnan(drift))
		PUSH(arm->drifts, drift);
}

static void reduce_to_units(ArmValues *arm, const double *blocks, BlockValue block_value)
{
	Ranked *order = sorted_with_places(blocks, arm->n);
	Doubles by_position[POSITIONS] = {0};
	for (size_t i = 0; i < arm->n; i++) {
		size_t block = (size_t)order[i].value, unit = block / POSITIONS;
		PUSH(by_position[block % POSITIONS], arm->values[order[i].index]);
		if (i + 1 < arm->n && (size_t)order[i + 1].value / POSITIONS == unit)
			continue;
		add_unit(arm, unit, by_position, block_value);
		by_position[ANYWHERE].n = by_position[BEFORE].n = by_position[AFTER].n = 0;
	}
	for (Position position = ANYWHERE; position < POSITIONS; position++)
		free(by_position[position].at);
	free(order);
}

ArmValues arm_of(const Series *series, BlockValue block_value, MetricRange range,
                 double least_baseline)
{
	if (!series)
		return (ArmValues){0};
	ArmValues arm = {.values = xcalloc(series->values.n, sizeof(double))};
	double *blocks = xcalloc(series->values.n, sizeof *blocks);
	for (size_t i = 0; i < series->values.n; i++) {
		double value = series->values.at[i];
		if (value <= 0 && !is_measurement(range, value, least_baseline)) {
			arm.invalid++;
			continue;
		}
		if (series->tags.n)
			blocks[arm.n] = series->tags.at[i];
		arm.values[arm.n++] = value;
	}
	arm.sorted = sorted_copy(arm.values, arm.n);
	if (series->tags.n)
		reduce_to_units(&arm, blocks, block_value);
	free(blocks);
	return arm;
}

void arm_release(ArmValues *arm)
{
	free(arm->values);
	free(arm->sorted);
	free(arm->unit_values.at);
	free(arm->units.at);
	free(arm->drifts.at);
}
