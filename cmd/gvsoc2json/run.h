/* The runs in a log. */
#pragma once

#include <regex.h>

#include "base/map.h"
#include "search.h"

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
	Number numbers[MAX_CAPTURES];
	bool has_perf_columns; /* else the second number is MACs */
} Layer;

typedef struct {
	size_t number; /* from 1; 0 if it is the log's only run */
	RunStatus status;
	Dialect dialect;
	Number cycles, macs;
	bool cluster_cycles;
	double max_error; /* NAN for none */
	Buf notes;
	Map layer_names;
	VEC(Layer) layers;
	Buf *user_values; /* JSON, one for each pattern */
} Run;

/* Calls `deliver` for each run as it ends; every log has at least one. */
void read_runs(const char *path, const LogOptions *options,
               void (*deliver)(Run *run, void *context), void *context);
void run_note(Run *run, Str text);
