/* Results of finished jobs: a file for each, FOLDER/v1/KEY.json, holding the result object. */
#pragma once

#include "job.h"

typedef struct {
	const char *folder; /* NULL if there is no cache */
	Digest shared;      /* what every job's result depends on */
} Cache;

Cache cache_at(const char *folder, Digest shared);
/* Gives the job its result, if the cache has a readable one. */
bool cache_fetch(const Cache *cache, Job *job);
void cache_store(const Cache *cache, const Job *job);

/* Adds the contents of a file, reading each path only once. */
void digest_file(Digest *digest, const char *path);
/* Adds names and contents of the files under `folder` whose extension is among `extensions`
 * ("py|c"; NULL for all). */
void digest_folder(Digest *digest, const char *folder, const char *extensions);
