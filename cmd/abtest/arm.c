/* Reduces samples to the units that are independent. */
#include <math.h>

#include "estimate.h"
#include "records/comparison.h"
#include "stats/sort.h"

/* Blocks before and after count alike, whatever their sizes. */
static void add_unit(Arm *arm, size_t unit, const Doubles *by_position, BlockValue block_value)
{
	double value[POSITIONS], sum = 0, blocks = 0;
	for (Position position = ANYWHERE; position < POSITIONS; position++) {
		const Doubles *block = &by_position[position];
		value[position] = (block_value == BLOCK_MEAN ? mean_of : median_of)(block->at, block->n);
		sum += block->n ? value[position] : 0;
		blocks += block->n > 0;
	}
	PUSH(arm->units, unit);
	PUSH(arm->unit_values, sum / blocks);
	double drift = change_pct_of(value[BEFORE], value[AFTER]);
	if (!isnan(drift))
		PUSH(arm->drifts, drift);
}

static void reduce_to_units(Arm *arm, const Series *series, BlockValue block_value)
{
	double *keys = xcalloc(arm->n, sizeof *keys);
	for (size_t i = 0; i < arm->n; i++)
		keys[i] = series->blocks.at[i];
	Ranked *order = sorted_with_places(keys, arm->n);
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
	free(keys);
}

Arm arm_of(const Series *series, const char *metric, BlockValue block_value)
{
	if (!series)
		return (Arm){0};
	Arm arm = {.n = series->values.n,
	           .values = xcopy(series->values.at, series->values.n, sizeof(double))};
	for (size_t i = 0; series->metric != metric && i < arm.n; i++)
		arm.values[i] = metric_convert(arm.values[i], str(series->metric), str(metric));
	arm.sorted = sorted_copy(arm.values, arm.n);
	if (series->blocks.n)
		reduce_to_units(&arm, series, block_value);
	return arm;
}

void arm_release(Arm *arm)
{
	free(arm->values);
	free(arm->sorted);
	free(arm->unit_values.at);
	free(arm->units.at);
	free(arm->drifts.at);
}

Rounds common_rounds(const Arm *baseline, const Arm *candidate)
{
	Rounds rounds = {0};
	for (size_t i = 0, j = 0; i < baseline->units.n; i++) {
		while (j < candidate->units.n && candidate->units.at[j] < baseline->units.at[i])
			j++;
		if (j < candidate->units.n && candidate->units.at[j] == baseline->units.at[i]) {
			PUSH(rounds.baseline, baseline->unit_values.at[i]);
			PUSH(rounds.candidate, candidate->unit_values.at[j]);
			PUSH(rounds.units, baseline->units.at[i]);
		}
	}
	return rounds;
}

void rounds_release(Rounds *rounds)
{
	free(rounds->baseline.at);
	free(rounds->candidate.at);
	free(rounds->units.at);
}
