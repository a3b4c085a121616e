/* Writes a record for each job, in input order. */
#pragma once

#include "job.h"

typedef struct {
	const Backend *backend;
	Job *jobs;
	size_t count, written;
	size_t with_status[JOB_SKIPPED + 1];
} Results;

/* Writes up to the first job that is still pending or, with `past_pending`, every finished one. */
void results_write(Results *results, bool past_pending);
