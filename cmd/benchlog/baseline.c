#include "baseline.h"

#include "feed/feed.h"
#include "git.h"
#include "history/commit.h"
#include "history/file.h"
#include "io/spool.h"
#include "ndjson/write.h"

typedef struct {
	size_t commit;
	SpoolEntry text;
} LoggedRecord;

typedef struct {
	Map commits;
	VEC(LoggedRecord) records;
	Spool spool;
} LoggedRuns;

static void read_log(LoggedRuns *log, const char *path)
{
	HeldHistories held = histories_hold(&path, 1);
	Feed feed;
	Lookup commit = {.name = "commit"};
	feed_open_file(&feed, &path, false);
	feed.reader.cut_off_advice = "; benchlog --repair removes the line";
	for (const Record *record; (record = feed_next(&feed));) {
		Str name = str_trim(field_bare(look_up(&commit, record)));
		if (name.n)
			PUSH(log->records, (LoggedRecord){map_intern(&log->commits, name),
			                                  spool_add(&log->spool, record->text)});
	}
	feed_require_records(&feed);
	feed_require(&feed, "commit");
	feed_close(&feed);
	histories_release(&held);
}

/* Marks the logged names that stand for this hash, whole or shortened, and counts them. */
static size_t mark_names_of(const LoggedRuns *log, Str hash, bool *chosen)
{
	size_t count = 0;
	for (; hash.n >= SHORTEST_HASH; hash.n--) {
		size_t commit = map_find(&log->commits, hash);
		if (commit != NOT_FOUND) {
			chosen[commit] = true;
			count++;
		}
	}
	return count;
}

static bool choose_ancestor(const LoggedRuns *log, const char *revision, const char *hash,
                            bool *chosen)
{
	Buf ancestors = {0};
	git_ancestors(&ancestors, hash);
	bool found = false;
	for (Str rest = buf_str(&ancestors); rest.n && !found;) {
		Str ancestor = str_cut_line(&rest);
		found = mark_names_of(log, ancestor, chosen) > 0;
		if (found && !str_is(ancestor, hash))
			inform("%s is not logged; taking its ancestor %.*s", revision, STR_ARG(ancestor));
	}
	buf_release(&ancestors);
	return found;
}

/* Without git, a hash may still be the start of one that is logged. */
static bool choose_by_start(const LoggedRuns *log, const char *revision, bool *chosen)
{
	if (!is_commit_hash(revision))
		return false;
	size_t count = mark_names_of(log, str(revision), chosen);
	for (size_t i = 0; i < log->commits.keys.n; i++) {
		if (str_starts(log->commits.keys.at[i], revision)) {
			chosen[i] = true;
			count++;
		}
	}
	if (count > 1)
		die("'%s' could be any of %zu logged commits", revision, count);
	return count == 1;
}

static void choose(const LoggedRuns *log, const char *path, const char *revision, bool *chosen)
{
	size_t exact = map_find(&log->commits, str(revision));
	const char *hash = git_commit(revision);
	if (exact != NOT_FOUND) {
		chosen[exact] = true;
		mark_names_of(log, str(hash), chosen);
	} else if (hash && !choose_ancestor(log, revision, hash, chosen)) {
		die("%s: neither %s nor any of its ancestors is logged; is the clone shallow?", path,
		    revision);
	} else if (!hash && !choose_by_start(log, revision, chosen)) {
		die("%s: '%s' is not logged, and git knows no such commit here", path, revision);
	}
}

void write_baseline(const char *path, const char *revision)
{
	LoggedRuns log = {0};
	read_log(&log, path);
	bool *chosen = xcalloc(log.commits.keys.n, sizeof *chosen);
	choose(&log, path, revision, chosen);
	Record record = {0};
	for (size_t i = 0; i < log.records.n; i++) {
		if (!chosen[log.records.at[i].commit])
			continue;
		record_rescan(&record, spool_read(&log.spool, log.records.at[i].text));
		put_members(record_begin(), record_members(&record));
		record_end();
	}
	record_release(&record);
	free(chosen);
	free(log.records.at);
	spool_release(&log.spool);
	map_release(&log.commits);
}
