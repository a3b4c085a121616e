#include "sim/cache.h"

#include "io/file.h"
#include "io/path.h"
#include "sim/depends.h"

static const char result_ending[] = ".json", op_stats_ending[] = "-opstats.json";
static const char stamp_label[] = "\ninputs:";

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

/* `stamp` is what follows the result in its entry. One that has none cannot vouch for any file. */
static bool has_same_inputs(const Job *job, Str stamp)
{
	if (!str_take(&stamp, stamp_label))
		return job->inputs.files.n == job->inputs.named;
	return !inputs_differ(job->inputs, str_trim(stamp));
}

bool cache_fetch(const Cache *cache, const Backend *backend, Job *job)
{
	if (!cache->folder)
		return false;
	Buf text = {0};
	Record result = {0};
	ScanError error;
	file_read_tail(entry_path(cache, job, result_ending), (size_t)MAX_RECORD_MB << 20, &text);
	const char *end = record_scan(&result, buf_str(&text).p, &error);
	if (end && result.fields.n && has_same_inputs(job, str(end)))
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
	const char *changed = inputs_changed_code(job->inputs);
	if (changed) {
		alert_at(job->place, "'%s' changed during the run, so this result is not cached", changed);
		job_add_caution(job, keepf("'%s' changed while the simulator ran", changed));
		return;
	}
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
	Buf entry = {0};
	buf_add(&entry, is_empty ? STR("{\"status\":\"ok\"}") : job->result);
	if (job->inputs.files.n > job->inputs.named) {
		buf_puts(&entry, stamp_label);
		inputs_stamp(&entry, job->inputs, job->inputs.named);
	}
	draft_open(&file, entry_path(cache, job, result_ending));
	draft_write(&file, buf_str(&entry));
	draft_commit(&file);
	buf_release(&entry);
}
