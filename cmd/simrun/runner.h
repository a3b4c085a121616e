/* Runs pending jobs: in parallel, in batches, with timeouts and retries. */
#pragma once

#include "cache.h"
#include "results.h"

typedef struct {
	size_t parallel, retries;
	double timeout; /* for each job; 0 for none */
	Strings launcher;
	Cache cache;
} RunOptions;

void run_jobs(Results *results, const RunOptions *options);
