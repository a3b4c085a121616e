#include "cache.h"

#include "io/file.h"
#include "io/path.h"

enum { MAX_FOLDER_DEPTH = 32 };

Cache cache_at(const char *folder, Digest shared)
{
	return (Cache){path_join(folder, "v1"), shared};
}

static void add_digest(Digest *digest, Digest part)
{
	Buf hex = {0};
	digest_format(&hex, part);
	digest_item(digest, buf_str(&hex));
	buf_release(&hex);
}

static const char *entry_path(const Cache *cache, const Job *job)
{
	Digest key = cache->shared;
	add_digest(&key, job->settings);
	Buf name = {0};
	digest_format(&name, key);
	return keepf("%s/%s.json", cache->folder, buf_keep(&name));
}

bool cache_fetch(const Cache *cache, Job *job)
{
	Buf text = {0};
	Record result = {0};
	ScanError error;
	bool found = cache->folder &&
	             file_read_tail(entry_path(cache, job), (size_t)MAX_RECORD_MB << 20, &text) &&
	             record_scan(&result, buf_str(&text).p, &error);
	if (found) {
		job->status = JOB_OK;
		job->result = str(keep(result.text));
	}
	record_release(&result);
	buf_release(&text);
	return found;
}

/* Not synced: an entry that a power cut truncates does not scan, and so counts as absent. */
void cache_store(const Cache *cache, const Job *job)
{
	if (!cache->folder)
		return;
	Draft entry;
	draft_open(&entry, entry_path(cache, job));
	draft_write(&entry, job->result);
	draft_commit(&entry);
}

static void add_bytes(Str bytes, void *digest)
{
	digest_bytes(digest, bytes);
}

void digest_file(Digest *digest, const char *path)
{
	static Map paths;
	static VEC(Digest) contents;
	size_t file = map_intern(&paths, str(path));
	if (file >= contents.n) {
		explain("the cache depends on '%s'", path);
		PUSH(contents, digest_start());
		file_each_chunk(path, add_bytes, &LAST(contents));
	}
	add_digest(digest, contents.at[file]);
}

static void digest_tree(Digest *digest, const char *folder, const char *extensions, int depth)
{
	Strings paths = folder_list(folder);
	for (size_t i = 0; i < paths.n; i++) {
		const char *path = paths.at[i];
		if (is_folder(path) && depth < MAX_FOLDER_DEPTH && !str_starts(path_name(path), "__")) {
			digest_tree(digest, path, extensions, depth + 1);
		} else if (is_file(path) && (!extensions || str_among(path_extension(path), extensions))) {
			digest_item(digest, path_name(path));
			digest_file(digest, path);
		}
	}
	free(paths.at);
}

void digest_folder(Digest *digest, const char *folder, const char *extensions)
{
	digest_tree(digest, folder, extensions, 0);
}
