/* Results of finished jobs: a file for each, FOLDER/v1/KEY.json, holding the result object and then
 * the stamp of any files that the command only mentions. A job's per-op statistics are beside it,
 * in KEY-opstats.json. */
#pragma once

#include "sim/job.h"

typedef struct {
	const char *folder; /* NULL if there is no cache */
	Digest shared;      /* what every job's result depends on */
} Cache;

Cache cache_at(const char *folder, Digest shared);
/* Gives the job its result, if the cache has one that the back end accepts. */
bool cache_fetch(const Cache *cache, const Backend *backend, Job *job);
/* The job's `op_stats` then names the cache's copy. */
void cache_store(const Cache *cache, Job *job);
