/* Runs pending jobs: in parallel, in batches, with timeouts and retries. */
#pragma once

#include "sim/cache.h"

typedef struct {
	const Backend *backend;
	size_t parallel, retries;
	double timeout; /* for each job; 0 for none */
	Strings launcher;
	Cache cache;
} Runner;

/* Called when jobs may have finished. After an interrupt, no more will. */
typedef void (*JobWatcher)(bool interrupted);

/* Returns when none is pending. `unit` is what the line of progress counts; `watch` may be NULL. */
void run_jobs(const Runner *runner, Job *jobs, size_t count, const char *unit, JobWatcher watch);
