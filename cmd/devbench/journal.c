#include "journal.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "io/output.h"
#include "records/field.h"
#include "records/write.h"

/* Reads lines as they lie in the file, since what matters is where to cut it. */
typedef struct {
	FILE *file;
	char *line;
	size_t capacity;
	Buf text;
	Record record;
	off_t offset; /* after the last line read */
} Lines;

typedef enum { LINE_SAMPLE, LINE_DEBRIS, LINE_END } LineKind;

static LineKind next_line(Lines *lines)
{
	ssize_t length = getline(&lines->line, &lines->capacity, lines->file);
	if (length < 0 && ferror(lines->file))
		die_errno("cannot read", lines->record.place.file);
	if (length < 0)
		return LINE_END;
	lines->offset += length;
	lines->record.place.line++;
	lines->text.n = 0;
	buf_add(&lines->text, (Str){lines->line, (size_t)length});
	Str text = buf_str(&lines->text);
	ScanError error;
	str_take(&text, "\xef\xbb\xbf");
	bool whole = record_scan(&lines->record, text.p, &error);
	if (whole && str_ends(text, "\n") && record_get(&lines->record, "plan") &&
	    record_get(&lines->record, "block_samples"))
		return LINE_SAMPLE;
	/* What a crash leaves: the start of a sample, zeros where it never reached the disk, or an
	 * error record. */
	bool cut = (!whole || !str_ends(text, "\n")) && (str_starts(text, "{") || !*text.p) &&
	           (lines->record.place.line > 1 || !str_ends(text, "\n"));
	if (!cut && str_trim(text).n && !str_starts(text, "{\"perfpipe_error\""))
		die_at(lines->record.place,
		       "this is not a sample that devbench wrote; the file is left as it is");
	return LINE_DEBRIS;
}

static void close_lines(Lines *lines)
{
	fclose(lines->file);
	free(lines->line);
	buf_release(&lines->text);
	record_release(&lines->record);
}

const char *journal_invocation(const char *path)
{
	Lines lines = {.file = fopen(path, "re"), .record.place.file = path};
	if (!lines.file)
		return NULL;
	const char *line =
	    next_line(&lines) == LINE_SAMPLE ? field_keep(record_get(&lines.record, "invocation")) : "";
	close_lines(&lines);
	return *line ? line : NULL;
}

static void adopt(Study *study, const Record *first)
{
	if (!str_is(field_bare(record_get(first, "plan")), study->fingerprint))
		die_at(first->place, "this study had other commands or settings; it was started as: %s",
		       field_keep(record_get(first, "invocation")));
	double seed = record_number(first, "seed");
	if (!(seed >= 0 && seed <= UINT32_MAX) || (option_given("seed") && seed != (double)study->seed))
		die_at(first->place, "this study has the seed %s", field_keep(record_get(first, "seed")));
	study->seed = (size_t)seed;
	study->id = field_keep(record_get(first, "study"));
}

static void tally(Journal *journal, Str status)
{
	journal->good += str_is(status, "ok");
	journal->failed += str_is(status, "failed") || str_is(status, "timeout");
}

/* Returns where the last whole block ends. */
static off_t read_blocks(Journal *journal, Study *study, Lines *lines)
{
	Journal so_far = *journal;
	off_t whole_end = 0;
	double samples = 0;
	bool adopted = false;
	for (LineKind kind; (kind = next_line(lines)) != LINE_END;) {
		const Record *record = &lines->record;
		if (kind == LINE_DEBRIS)
			continue;
		if (!adopted)
			adopt(study, record);
		adopted = true;
		if (!str_is(field_bare(record_get(record, "study")), study->id) ||
		    record_number(record, "block") != (double)so_far.blocks + 1 ||
		    record_number(record, "sample") != ++samples)
			die_at(
			    record->place,
			    "expected sample %.0f of block %zu; the file has been edited, and is left as it is",
			    samples, so_far.blocks + 1);
		tally(&so_far, field_bare(record_get(record, "status")));
		if (samples == record_number(record, "block_samples")) {
			so_far.blocks++;
			samples = 0;
			*journal = so_far;
			whole_end = lines->offset;
		}
	}
	return whole_end;
}

void journal_resume(Journal *journal, Study *study, const char *path)
{
	int fd = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	Lines lines = {.file = fd < 0 ? NULL : fopen(path, "re"), .record.place.file = path};
	if (!lines.file)
		die_errno("cannot open", path);
	if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
		die("another devbench is writing '%s'", path);
	off_t whole_end = read_blocks(journal, study, &lines);
	if (ftruncate(fd, whole_end) != 0 || dup2(fd, STDOUT_FILENO) < 0)
		die_errno("cannot write", path);
	close(fd);
	close_lines(&lines);
}

static void put_machine(Buf *out)
{
	struct utsname system = {0};
	double load;
	uname(&system);
	put_string(out, "host", system.nodename);
	Buf description = {0};
	buf_printf(&description, "%s %s %s", system.sysname, system.release, system.machine);
	put_text(out, "system", buf_str(&description));
	buf_release(&description);
	put_number(out, "cpus", (double)sysconf(_SC_NPROCESSORS_ONLN));
	put_number(out, "load", getloadavg(&load, 1) == 1 ? round(load * 100) / 100 : NAN);
}

void journal_add(Journal *journal, const Study *study, Measurement *measurement, size_t attempt,
                 const char *invoked_as)
{
	const Block *block = &study->blocks.at[journal->blocks++];
	Buf shared = {0};
	if (block->trial->parameters)
		put_json(&shared, "parameters", str(block->trial->parameters));
	put_count(&shared, "warmups", measurement->warmups);
	put_count(&shared, "attempt", attempt);
	put_count(&shared, "block", journal->blocks);
	put_count(&shared, "blocks", study->blocks.n);
	put_count(&shared, "block_samples", measurement->count);
	put_string(&shared, "study", study->id);
	put_string(&shared, "plan", study->fingerprint);
	put_count(&shared, "seed", study->seed);
	put_machine(&shared);
	uint64_t offset = 0;
	for (bool first = journal->blocks == 1; offset < measurement->samples.size; first = false) {
		Buf *out = record_begin();
		put_block_identity(out, block);
		put_members(out, str(spool_read_next(&measurement->samples, &offset)));
		put_members(out, buf_str(&shared));
		if (first)
			put_string(out, "invocation", invoked_as);
		record_end();
	}
	output_flush();
	if (fsync(STDOUT_FILENO) != 0 && (errno == ENOSPC || errno == EIO || errno == EDQUOT))
		die("cannot write to standard output: %s", strerror(errno));
	journal->failed += measurement->failed;
	journal->good += measurement->good;
	buf_release(&shared);
	spool_release(&measurement->samples);
}
