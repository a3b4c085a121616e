/* The runs in a log. */
#pragma once

#include <regex.h>

#include "layers.h"

typedef enum { RUN_UNKNOWN, RUN_PASS, RUN_FAIL, RUN_MISSING_LOG, RUN_MISSING_TEST_DIR } RunStatus;

typedef struct {
	const char *field;
	regex_t expression;
} UserPattern;

typedef struct {
	bool layers;
	VEC(UserPattern) patterns;
} LogOptions;

typedef struct {
	size_t number; /* from 1; 0 if it is the log's only run */
	RunStatus status;
	Dialect dialect;
	Number cycles, macs;
	bool cluster_cycles;
	bool states_cycles; /* even if they are of no use */
	bool cut_off;
	size_t checksum_failures;
	double max_error; /* NAN for none */
	Buf notes;
	Layers layers;
	Buf *user_values; /* JSON, one for each pattern */
} Run;

/* Calls `deliver` for each run as it ends; every log has at least one. */
void read_runs(const char *path, const LogOptions *options,
               void (*deliver)(Run *run, void *context), void *context);
bool has_pattern_for(const LogOptions *options, const char *field);
void run_note(Run *run, Str text);
