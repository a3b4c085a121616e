#include "history/folder.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/date.h"
#include "base/map.h"
#include "io/file.h"
#include "io/path.h"
#include "ndjson/reader.h"

static const char unfinished[] = ".unfinished", date_format[] = "%Y%m%dT%H%M%SZ";
/* With the stamp and the date, these fit the 255 bytes that a file's name may have. */
enum { LONGEST_COMMIT = 100, LONGEST_BRANCH = 80 };

static void add_encoded(Buf *name, Str text)
{
	for (const char *c = text.p; c < str_end(text); c++) {
		if (isalnum((unsigned char)*c) || *c == '.' || *c == '-')
			buf_char(name, *c);
		else
			buf_printf(name, "%%%02X", (unsigned char)*c);
	}
}

static Str decoded(Str text)
{
	if (!memchr(text.p, '%', text.n))
		return str(keep(text));
	Buf plain = {0};
	for (size_t i = 0; i < text.n; i++) {
		if (text.p[i] == '%' && i + 2 < text.n) {
			buf_char(&plain, (char)strtol((char[]){text.p[i + 1], text.p[i + 2], 0}, NULL, 16));
			i += 2;
		} else {
			buf_char(&plain, text.p[i]);
		}
	}
	return str(buf_keep(&plain));
}

static Str bare_text(const Record *record, const char *name)
{
	const Field *field = record_get(record, name);
	return field_is_null(field) ? STR("") : str_trim(field_bare(field));
}

/* What follows the stamp in the name. Empty if it would not fit: such a file is always read. */
static const char *describe_run(const Record *record)
{
	double seconds;
	char date[sizeof "20260131T235959Z"];
	struct tm calendar;
	Buf name = {0};
	if (!date_parse(bare_text(record, "date"), &seconds) ||
	    !gmtime_r(&(time_t){(time_t)floor(seconds)}, &calendar) ||
	    !strftime(date, sizeof date, date_format, &calendar))
		return "";
	add_encoded(&name, bare_text(record, "commit"));
	size_t commit_bytes = name.n;
	buf_char(&name, '_');
	add_encoded(&name, bare_text(record, "branch"));
	bool fits = commit_bytes <= LONGEST_COMMIT && name.n - commit_bytes <= LONGEST_BRANCH;
	const char *rest = buf_keep(&name);
	return fits ? keepf("_%s_%s", date, rest) : "";
}

typedef struct {
	const char *description;
	VEC(Str) lines;
} Run;

typedef VEC(Run) Runs;

static Runs split_runs(Str lines)
{
	Runs runs = {0};
	Map origins = {0};
	Record record = {0};
	Buf origin = {0};
	while (lines.n) {
		Str line = str_cut_line(&lines);
		record_rescan(&record, line.p);
		origin.n = 0;
		const char *revision = bare_text(&record, "commit").n ? "commit" : "date";
		for (Words name = WORDS(revision, "branch", "logged"); *name; name++) {
			buf_add(&origin, bare_text(&record, *name));
			buf_char(&origin, '\n');
		}
		size_t run = map_intern(&origins, buf_str(&origin));
		if (run >= runs.n)
			PUSH(runs, (Run){.description = describe_run(&record)});
		PUSH(runs.at[run].lines, line);
	}
	map_release(&origins);
	record_release(&record);
	buf_release(&origin);
	return runs;
}

static bool write_run(const char *path, const Run *run)
{
	Buf text = {0};
	for (size_t i = 0; i < run->lines.n; i++) {
		buf_add(&text, run->lines.at[i]);
		buf_char(&text, '\n');
	}
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	bool written = fd >= 0 && write_all(fd, buf_str(&text)) && fsync(fd) == 0;
	written = fd >= 0 && close(fd) == 0 && written;
	buf_release(&text);
	return written;
}

static bool sync_folder(const char *folder)
{
	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	bool synced = fd >= 0 && (fsync(fd) == 0 || errno == EINVAL);
	return fd >= 0 && close(fd) == 0 && synced;
}

static bool write_runs(const char *draft, Runs runs)
{
	if (runs.n == 1)
		return write_run(draft, runs.at);
	folder_make(draft);
	for (size_t i = 0; i < runs.n; i++)
		if (!write_run(keepf("%s/%07zu%s" RECORDS_SUFFIX, draft, i, runs.at[i].description),
		               &runs.at[i]))
			return false;
	return sync_folder(draft);
}

/* Returns the descriptor that holds the lock. */
static int lock_and_repair(const char *folder)
{
	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0 || flock(fd, LOCK_EX) != 0)
		die_errno(fd < 0 ? "cannot open" : "cannot lock", folder);
	if (faccessat(fd, unfinished, F_OK, 0) == 0) {
		folder_remove(path_join(folder, unfinished));
		alert_at((Place){folder, 0}, "removed a run that was not appended whole");
	}
	return fd;
}

void history_folder_repair(const char *folder)
{
	close(lock_and_repair(folder));
}

static const char *stamp_now(void)
{
	Buf stamp = {0};
	for (const char *c = date_now(); *c; c++)
		if (*c != '-' && *c != ':')
			buf_char(&stamp, *c);
	return buf_keep(&stamp);
}

void history_folder_append(const char *folder, Str lines)
{
	Runs runs = split_runs(lines);
	folder_make(folder);
	int lock = lock_and_repair(folder);
	const char *draft = path_join(folder, unfinished), *target = path_join(folder, stamp_now());
	if (runs.n == 1)
		target = keepf("%s%s" RECORDS_SUFFIX, target, runs.at[0].description);
	if (!write_runs(draft, runs) || rename(draft, target) != 0) {
		int cause = errno;
		folder_remove(draft);
		errno = cause;
		die_errno("nothing was logged: cannot write", folder);
	}
	if (!sync_folder(folder))
		die_errno("cannot write", folder);
	close(lock);
	for (size_t i = 0; i < runs.n; i++)
		free(runs.at[i].lines.at);
	free(runs.at);
}

static bool read_name(RunFile *file)
{
	Str name = path_stem(file->path);
	str_cut(&name, '_');
	struct tm calendar = {0};
	const char *end = name.n ? strptime(name.p, date_format, &calendar) : NULL;
	if (!end || *end != '_')
		return false;
	name = str_between(end + 1, str_end(name));
	if (!memchr(name.p, '_', name.n))
		return false;
	file->date = (double)timegm(&calendar);
	file->commit = decoded(str_cut(&name, '_'));
	file->branch = decoded(name);
	return true;
}

RunFiles history_folder_list(const char *folder, Strings *unnamed)
{
	RunFiles named = {0};
	Strings paths = record_files_in(folder);
	for (size_t i = 0; i < paths.n; i++) {
		RunFile file = {.path = paths.at[i]};
		if (read_name(&file))
			PUSH(named, file);
		else
			PUSH(*unnamed, file.path);
	}
	free(paths.at);
	return named;
}
