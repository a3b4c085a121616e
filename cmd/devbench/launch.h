/* Starts a run of a workload, with its input and a place for what it prints. */
#pragma once

#include "measure.h"

/* Where a trial's first run prints, so that a failure can be shown. */
typedef struct Witness {
	int fd;
	off_t start;
} Witness;

/* It uses the log, if there is one. */
Witness witness_open(int log);
/* Shows the last lines on stderr. */
void witness_show(const Witness *witness);
void witness_close(const Witness *witness);

typedef struct {
	const char *const *argv;
	int out;          /* 0 for the usual place */
	bool is_first;    /* of its block */
	bool is_timed;    /* so that printing must cost what it does in the other runs */
	bool skips_shell; /* `argv` ends in a shell's script, and the run begins once the shell is up */
} Launch;

typedef struct {
	Child child;
	double shell_cpu_us; /* which the child's usage includes */
} Run;

/* Returns NULL, or why it could not be started. */
const char *run_start(Run *run, const Trial *trial, const Instruments *instruments, Launch launch);
/* False if it is still running at `deadline`. */
bool run_wait(Run *run, const Instruments *instruments, double deadline);
