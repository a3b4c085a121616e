#include "baseline.h"

#include "feed/feed.h"
#include "history/file.h"
#include "history/folder.h"
#include "history/logged.h"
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
	RunFiles files;
} LoggedRuns;

/* Leaves for later the files whose names give their commit. */
static Strings take_unnamed(void *chooser, const char *folder)
{
	LoggedRuns *log = chooser;
	Strings unnamed = {0};
	log->files = history_folder_list(folder, &unnamed);
	return unnamed;
}

static void read_log(LoggedRuns *log, const char *path)
{
	HeldHistories held = histories_hold(&path, 1);
	Feed feed;
	Lookup commit = {.name = "commit"};
	feed_open_file(&feed, &path, false);
	feed.reader.cut_off_advice = "; benchlog --repair removes the line";
	feed.reader.choose_files = take_unnamed;
	feed.reader.chooser = log;
	for (const Record *record; (record = feed_next(&feed));) {
		Str name = str_trim(field_bare(look_up(&commit, record)));
		if (name.n)
			PUSH(log->records, (LoggedRecord){map_intern(&log->commits, name),
			                                  spool_add(&log->spool, record->text)});
	}
	for (const RunFile *file = log->files.at; file < END(log->files); file++)
		map_intern(&log->commits, file->commit);
	if (!log->files.n) {
		feed_require_records(&feed);
		feed_require(&feed, "commit");
	}
	feed_close(&feed);
	histories_release(&held);
}

static void write_record(const Record *record)
{
	put_members(record_begin(), record_members(record));
	record_end();
}

static void write_file(const char *path)
{
	Feed feed;
	feed_open_file(&feed, &path, false);
	for (const Record *record; (record = feed_next(&feed));)
		write_record(record);
	feed_require_records(&feed);
	feed_close(&feed);
}

void write_baseline(const char *path, const char *revision)
{
	LoggedRuns log = {0};
	read_log(&log, path);
	bool *chosen = choose_logged(&log.commits, path, revision);
	Record record = {0};
	for (size_t i = 0; i < log.records.n; i++) {
		if (!chosen[log.records.at[i].commit])
			continue;
		record_rescan(&record, spool_read(&log.spool, log.records.at[i].text));
		write_record(&record);
	}
	for (const RunFile *file = log.files.at; file < END(log.files); file++)
		if (chosen[map_find(&log.commits, file->commit)])
			write_file(file->path);
	record_release(&record);
	free(chosen);
	free(log.records.at);
	free(log.files.at);
	spool_release(&log.spool);
	map_release(&log.commits);
}
