/* Jobs, and the interface between the runner, which knows no simulator, and the back ends. */
#pragma once

#include "base/digest.h"
#include "feed/feed.h"
#include "process/child.h"
#include "process/inputs.h"

typedef enum { JOB_PENDING, JOB_OK, JOB_FAILED, JOB_TIMEOUT, JOB_SKIPPED } JobStatus;

/* Its text lasts as long as the program. */
typedef struct {
	Place place;

	/* Set by the back end's plan(). */
	Digest settings;   /* everything about this job that its result depends on */
	Inputs inputs;     /* those that are only mentioned are not in `settings` */
	const char *group; /* only jobs of one group can share a process */
	const char *description;
	const void *plan;

	JobStatus status;
	const char *reason, *log;
	Str result;           /* a JSON object */
	const char *op_stats; /* a file of per-op statistics that outlasts the run, or NULL */
	size_t attempts;
	bool cached;
} Job;

/* Jobs that run in one process. Its files are named `stem` plus an ending. */
typedef struct {
	Job **jobs;
	size_t count;
	const char *stem;
} Batch;

typedef struct {
	const char *const *argv;
	const char *folder;
	Str input;
} Launch;

typedef struct {
	size_t batch_size;
	/* Prepares the job for this record, or skips it. */
	void (*plan)(Job *job, const Record *record);
	/* Whether a field of this name goes into the command or its settings. */
	bool (*uses_field)(const char *name);
	/* Adds the simulator's version and configuration. May be NULL. */
	void (*fingerprint)(Digest *digest);
	Launch (*launch)(const Batch *batch);
	/* After exit status 0: gives each job its result and status, or leaves it pending with a
	 * reason. */
	void (*collect)(const Batch *batch, Str output);
	/* Gives the job a result from the cache, or leaves it pending if that will not do. */
	void (*recall)(Job *job, const Record *result);
	/* Sees each result, fresh or cached, as it is written. May be NULL. */
	void (*review)(const Job *job, const Record *result);
} Backend;

/* Adds to the "cautions" of its result. */
void job_add_caution(Job *job, const char *text);

static inline void job_skip(Job *job, const char *reason)
{
	job->status = JOB_SKIPPED;
	job->reason = reason;
}

/* Why the job has no result, and where to read more. */
static inline const char *job_complaint(const Job *job)
{
	return job->log ? keepf("%s; see %s", job->reason, job->log) : job->reason;
}
