/* Runs a block: hooks, waits and the background around the measurement. */
#pragma once

#include "base/map.h"
#include "measure.h"
#include "process/child.h"

typedef struct {
	Instruments instruments;
	Random phases;
	const Trial *open_for; /* whose hooks and background are in effect; NULL for none */
	Child children[COMMAND_KINDS];
	double ready_seconds; /* that the last background took, for the control to wait as long */
	enum { UNASKED, AVAILABLE, UNAVAILABLE } * availability; /* of each workload */
	Map warnings;
} Bench;

/* Dies if a program of the study cannot be found. */
void check_programs(const Study *study);
void bench_open(Bench *bench, const Study *study, int log, RunCounter *counter);
Measurement run_block(Bench *bench, const PlannedBlock *block);
void bench_close(Bench *bench);
