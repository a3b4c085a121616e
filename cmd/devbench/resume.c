/* Goes on from a file of samples: they are played back as if they had just been measured. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/utf8.h"
#include "discretion.h"
#include "fingerprint.h"
#include "io/path.h"
#include "journal.h"
#include "ndjson/write.h"
#include "records/outcome.h"

/* Reads lines as they lie in the file, since what matters is where to cut it. */
typedef struct {
	FILE *file;
	char *line;
	size_t capacity;
	Buf buffer;
	Str text;
	Record record;
	off_t offset; /* after the last line read */
} StoredLines;

typedef enum {
	STORED_SAMPLE,
	STORED_CUT_LINE,
	STORED_NOTHING, /* a blank line, an error record, or zeros that never reached the disk */
	STORED_FOREIGN,
	STORED_END
} StoredKind;

static StoredKind next_line(StoredLines *lines)
{
	ssize_t length = getline(&lines->line, &lines->capacity, lines->file);
	if (length < 0 && ferror(lines->file))
		die_errno("cannot read", lines->record.place.file);
	if (length < 0)
		return STORED_END;
	lines->offset += length;
	lines->record.place.line++;
	lines->buffer.n = 0;
	buf_add(&lines->buffer, (Str){lines->line, (size_t)length});
	Str text = buf_str(&lines->buffer);
	str_take(&text, BYTE_ORDER_MARK);
	lines->text = text;
	if (str_count(text, '\0') == text.n || !str_trim(text).n ||
	    str_starts(text, "{\"perfpipe_error\""))
		return STORED_NOTHING;
	ScanError error;
	if (!record_scan(&lines->record, text.p, &error))
		return str_starts(text, "{") || !*text.p ? STORED_CUT_LINE : STORED_FOREIGN;
	if (!record_get(&lines->record, "plan") || !record_get(&lines->record, "block_samples"))
		return STORED_FOREIGN;
	return STORED_SAMPLE;
}

static void close_lines(StoredLines *lines)
{
	fclose(lines->file);
	free(lines->line);
	buf_release(&lines->buffer);
	record_release(&lines->record);
}

StudyStart journal_peek(const char *path)
{
	StudyStart start = {0};
	StoredLines lines = {.file = is_file(path) ? fopen(path, "re") : NULL,
	                     .record.place.file = path};
	if (!lines.file)
		return start;
	if (next_line(&lines) == STORED_SAMPLE) {
		start.invocation =
		    shown_stored_invocation(field_keep(record_get(&lines.record, "invocation")));
		start.by_earlier_release = !record_get(&lines.record, "files_digest");
	}
	close_lines(&lines);
	return start;
}

/* Whether `text` could be the start of the study's first sample, as a crash leaves it. */
static bool starts_a_sample(const Study *study, Str text)
{
	Buf head = {0};
	bool found = false;
	text = str_trim(text);
	for (size_t t = 0; t < study->trials.n && !found; t++) {
		head.n = 0;
		buf_char(&head, '{');
		put_trial_identity(&head, study->trials.at[t]);
		found = memcmp(head.p, text.p, size_min(head.n, text.n)) == 0;
	}
	buf_release(&head);
	return found;
}

/* Release 0.1.0 kept no digest of the hooks and waits, so only the file's age can hint at an edit.
 */
static void warn_of_newer_plan(const Record *first)
{
	struct stat plan;
	if (invocation.plan && stat(invocation.plan, &plan) == 0 &&
	    (double)plan.st_mtime > record_number(first, "timestamp"))
		alert("'%s' is newer than the study, and the release that began the study did not record "
		      "its hooks, warm-up or waits; if those have changed, start a new study",
		      invocation.plan);
}

static void adopt(Journal *journal, const Record *first)
{
	Study *study = journal->study;
	const char *started_as = field_keep(record_get(first, "invocation"));
	const Field *settings = record_get(first, "settings_digest");
	bool by_first_release = !settings || settings->type != VALUE_STRING;
	if (!str_is(field_bare(record_get(first, "plan")), study->plan_digest) ||
	    (by_first_release ? differing_option(started_as, journal->argv) != NULL
	                      : !str_is(field_bare(settings), study->settings_digest)))
		die_at(first->place, "this study had other commands or settings; it was started as: %s",
		       shown_stored_invocation(started_as));
	double seed = record_number(first, "seed");
	if (!(seed >= 0 && seed <= UINT32_MAX) || (option_given("seed") && seed != (double)study->seed))
		die_at(first->place, "this study has the seed %s", field_keep(record_get(first, "seed")));
	study->seed = (size_t)seed;
	study->id = field_keep(record_get(first, "study"));
	study->by_first_release = by_first_release;
	if (by_first_release)
		warn_of_newer_plan(first);
	schedule_start(study);
}

typedef struct {
	Journal *journal;
	bool adopted;
	Spool block; /* the samples of the block that is not yet whole */
	size_t samples;
	bool promises_more; /* the last whole block says that more are to come */
	off_t whole_end;
} Replay;

static void enter_block(Replay *replay, const Record *last)
{
	Journal *journal = replay->journal;
	PlannedBlock block = scheduled_block(journal->study, journal->blocks++);
	Record sample = {.place = last->place};
	for (uint64_t offset = 0; offset < replay->block.size;) {
		record_rescan(&sample, spool_read_next(&replay->block, &offset));
		tallies_add(&journal->tallies, &block, &sample);
		if (record_get(&sample, "files_digest"))
			journal->files.stamp = field_keep(record_get(&sample, "files_digest"));
		if (record_status(&sample) == STATUS_GOOD)
			journal->good++;
		if (record_status(&sample) == STATUS_FAILED)
			journal->failed++;
	}
	record_release(&sample);
	spool_release(&replay->block);
	replay->block = (Spool){.frugal = true};
	replay->samples = 0;
	if (!invocation.has_time_limit)
		return;
	journal->spent = record_number(last, "until_elapsed");
	replay->promises_more = record_number(last, "blocks") > (double)journal->blocks;
	if (journal->blocks == scheduled_blocks(journal->study))
		tallies_end_round(&journal->tallies);
}

static void next_round_if_due(Journal *journal)
{
	if (invocation.has_time_limit && journal->blocks == scheduled_blocks(journal->study))
		schedule_round(journal->study, journal->tallies.wanted);
}

static void replay_sample(Replay *replay, const StoredLines *lines)
{
	Journal *journal = replay->journal;
	const Record *record = &lines->record;
	next_round_if_due(journal);
	if (!str_is(field_bare(record_get(record, "study")), journal->study->id) ||
	    journal->blocks == scheduled_blocks(journal->study) ||
	    record_number(record, "block") != (double)journal->blocks + 1 ||
	    record_number(record, "sample") != (double)replay->samples + 1)
		die_at(record->place,
		       "expected sample %zu of block %zu; the file has been edited, and is left as it is",
		       replay->samples + 1, journal->blocks + 1);
	const Field *settings = record_get(record, "settings_digest");
	bool has_digest = settings && settings->type == VALUE_STRING;
	if (has_digest && !str_is(field_bare(settings), journal->study->settings_digest))
		die_at(record->place, "this part of the study had other hooks or settings");
	if (!str_ends(lines->text, "\n"))
		return;
	spool_add(&replay->block, record->text);
	if ((double)++replay->samples == record_number(record, "block_samples")) {
		enter_block(replay, record);
		replay->whole_end = lines->offset;
	}
}

/* Returns where the last whole block ends. */
static off_t replay_file(Journal *journal, StoredLines *lines)
{
	Replay replay = {.journal = journal, .block.frugal = true};
	for (StoredKind kind; (kind = next_line(lines)) != STORED_END;) {
		if (kind == STORED_FOREIGN ||
		    (kind == STORED_CUT_LINE && !replay.adopted &&
		     (str_ends(lines->text, "\n") || !starts_a_sample(journal->study, lines->text))))
			die_at(lines->record.place,
			       "this is not a sample that devbench wrote; the file is left as it is");
		if (kind == STORED_CUT_LINE || kind == STORED_NOTHING)
			continue;
		if (!replay.adopted)
			adopt(journal, &lines->record);
		replay.adopted = true;
		replay_sample(&replay, lines);
	}
	spool_release(&replay.block);
	if (!replay.adopted)
		schedule_start(journal->study);
	/* A study whose time ran out goes on if it is now given more. */
	if (replay.promises_more || journal->spent < invocation.max_time)
		next_round_if_due(journal);
	return replay.whole_end;
}

void journal_resume(Journal *journal, const char *path)
{
	int fd = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	StoredLines lines = {.file = fd < 0 ? NULL : fopen(path, "re"), .record.place.file = path};
	if (!lines.file)
		die_errno("cannot open", path);
	if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
		die("another devbench is writing '%s'", path);
	off_t whole_end = replay_file(journal, &lines);
	if (journal->blocks && !journal->files.stamp)
		alert("the release that began '%s' did not record which programs it measured; if they "
		      "have been rebuilt since, start a new study",
		      path);
	files_require_same(&journal->files, path);
	if (ftruncate(fd, whole_end) != 0 || dup2(fd, STDOUT_FILENO) < 0)
		die_errno("cannot write", path);
	close(fd);
	close_lines(&lines);
}
