#include "sim/cache.h"

#include "io/file.h"
#include "io/path.h"
#include "sim/depends.h"

static const char result_ending[] = ".json", op_stats_ending[] = "-opstats.json";

Cache cache_at(const char *folder, Digest shared)
{
	return (Cache){path_absolute(path_join(folder, "v1")), shared};
}

static const char *entry_path(const Cache *cache, const Job *job, const char *ending)
{
	Digest key = cache->shared;
	digest_part(&key, job->settings);
	Buf path = {0};
	buf_printf(&path, "%s/", cache->folder);
	digest_format(&path, key);
	buf_puts(&path, ending);
	return buf_keep(&path);
}

bool cache_fetch(const Cache *cache, const Backend *backend, Job *job)
{
	if (!cache->folder)
		return false;
	Buf text = {0};
	Record result = {0};
	ScanError error;
	if (file_read_tail(entry_path(cache, job, result_ending), (size_t)MAX_RECORD_MB << 20, &text) &&
	    record_scan(&result, buf_str(&text).p, &error) && result.fields.n)
		backend->recall(job, &result);
	record_release(&result);
	buf_release(&text);
	if (job->status != JOB_OK)
		return false;
	const char *op_stats = entry_path(cache, job, op_stats_ending);
	job->op_stats = is_file(op_stats) ? op_stats : NULL;
	return true;
}

/* Not synced: an entry that a power cut truncates does not scan, and so counts as absent. */
void cache_store(const Cache *cache, Job *job)
{
	if (!cache->folder)
		return;
	Draft file;
	if (job->op_stats) {
		const char *copy = entry_path(cache, job, op_stats_ending);
		draft_open(&file, copy);
		draft_copy(&file, job->op_stats);
		draft_commit(&file);
		job->op_stats = copy;
	}
	/* An entry with no field counts as damaged, so an empty result is stored as what it means. */
	bool is_empty = !str_find(job->result, ":");
	draft_open(&file, entry_path(cache, job, result_ending));
	draft_write(&file, is_empty ? STR("{\"status\":\"ok\"}") : job->result);
	draft_commit(&file);
}
