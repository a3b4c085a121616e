#include "history/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/number.h"
#include "base/utf8.h"
#include "io/file.h"
#include "io/output.h"
#include "io/path.h"
#include "ndjson/stream.h"

/* The mark is an error record, so that no reader can take a file that has it for a whole one. */
static const char mark_start[] =
    "\n{\"perfpipe_error\":\"benchlog: a run was not appended whole\",\"bytes\":";
static const char mark_end[] = "}\n";
/* It starts at a multiple of this, and is shorter, so that it lies in one sector of the disk. */
enum { MARK_ROOM = 128 };

typedef struct {
	const char *path;
	int fd;
} LockedFile;

static off_t size_of(LockedFile file)
{
	struct stat status;
	if (fstat(file.fd, &status) != 0)
		die_errno("cannot read", file.path);
	return status.st_size;
}

/* Reads the last `limit` bytes, or all that there are, into `tail`. */
static Str read_tail(LockedFile file, size_t limit, Buf *tail)
{
	off_t size = size_of(file), start = size > (off_t)limit ? size - (off_t)limit : 0;
	tail->n = 0;
	ssize_t got = pread(file.fd, buf_room(tail, limit), limit, start);
	if (got != size - start)
		die_errno("cannot read", file.path);
	tail->n = (size_t)got;
	return buf_str(tail);
}

/* The size that the file had before the unfinished run; -1 if it has none. */
static off_t size_before_mark(LockedFile file)
{
	Buf tail = {0};
	Str text = read_tail(file, MARK_ROOM, &tail);
	const char *start = memmem(text.p, text.n, mark_start, strlen(mark_start));
	off_t size = -1;
	double room;
	if (start && str_ends(text, mark_end) &&
	    number_parse(str_between(start + strlen(mark_start), str_end(text) - strlen(mark_end)),
	                 &room)) {
		off_t marked = size_of(file) - (str_end(text) - start);
		size = room >= 0 && room <= (double)marked ? marked - (off_t)room : -1;
	}
	buf_release(&tail);
	return size;
}

static void cut_to(LockedFile file, off_t size)
{
	if (ftruncate(file.fd, size) != 0 || fsync(file.fd) != 0)
		die_errno("cannot write", file.path);
}

static bool roll_back(LockedFile file)
{
	off_t size = size_before_mark(file);
	if (size >= 0)
		cut_to(file, size);
	return size >= 0;
}

/* The last line that is not blank, with the blanks after it. */
static Str last_line(LockedFile file, Buf *tail)
{
	for (size_t limit = 4096;; limit *= 2) {
		Str text = read_tail(file, limit, tail), filled = text;
		while (filled.n && is_space(filled.p[filled.n - 1]))
			filled.n--;
		const char *newline = str_last(filled, '\n');
		if (newline)
			return str_between(newline + 1, str_end(text));
		if (text.n < limit || limit > (size_t)MAX_RECORD_MB << 20)
			return text;
	}
}

/* Makes sure that the file ends in a record. Returns whether that lacks its newline. */
static bool mend_last_line(LockedFile file)
{
	Buf tail = {0};
	Str line = last_line(file, &tail), text = str_trim(line);
	str_take(&text, BYTE_ORDER_MARK);
	bool open_ended = line.n && !str_ends(line, "\n"), is_object = str_starts(text, "{");
	Record record = {0};
	ScanError error;
	const char *end = is_object ? record_scan(&record, text.p, &error) : NULL;
	bool whole = !text.n || end == str_end(text);
	if (!whole && (end || !is_object || !open_ended || str_ends(text, "}")))
		die_at((Place){file.path, 0},
		       "this is no history, which has one JSON object a line: it ends in '%.*s'",
		       STR_ARG(str_excerpt(text)));
	if (!whole) {
		alert_at((Place){file.path, 0},
		         "removing a last line that was cut off; its run may lack others too: %.*s",
		         STR_ARG(text));
		cut_to(file, size_of(file) - (off_t)line.n);
	}
	record_release(&record);
	buf_release(&tail);
	return whole && open_ended;
}

/* Git replaces a file rather than rewriting it, so the path may have moved on during the wait. */
static LockedFile open_locked(const char *path, int flags, int lock)
{
	for (;;) {
		struct stat opened, named;
		int fd = open(path, flags | O_CLOEXEC, 0666);
		if (fd < 0 || fstat(fd, &opened) != 0)
			die_errno("cannot open", path);
		if (!S_ISREG(opened.st_mode))
			die("'%s' is no regular file, and so cannot hold a history", path);
		/* Where there are no locks, nothing can be appending. */
		if (flock(fd, lock) != 0 && lock == LOCK_EX)
			die_errno("cannot lock", path);
		if (stat(path, &named) == 0 && named.st_ino == opened.st_ino)
			return (LockedFile){path, fd};
		close(fd);
	}
}

static bool repair(LockedFile file)
{
	if (roll_back(file))
		alert_at((Place){file.path, 0}, "removed a run that was not appended whole");
	return mend_last_line(file);
}

void history_file_repair(const char *path)
{
	LockedFile file = open_locked(path, O_RDWR, LOCK_EX);
	repair(file);
	close(file.fd);
}

/* Starts a process that shares the lock, and rolls back if this one is killed. Returns the
 * descriptor whose closing lets it look and go. */
static int start_guardian(LockedFile file, pid_t *guardian)
{
	int alive[2];
	if (pipe(alive) != 0 || (*guardian = fork()) < 0)
		die_errno("cannot prepare to write", file.path);
	if (*guardian) {
		setpgid(*guardian, *guardian); /* out of reach of a signal to our group */
		close(alive[0]);
		return alive[1];
	}
	close(alive[1]);
	output_leave_unmarked();
	char nothing;
	while (read(alive[0], &nothing, 1) < 0 && errno == EINTR)
		continue;
	roll_back(file);
	_exit(EXIT_SUCCESS);
}

static bool write_at(LockedFile file, off_t offset, Str bytes)
{
	return lseek(file.fd, offset, SEEK_SET) == offset && write_all(file.fd, bytes);
}

static bool write_run(LockedFile file, off_t start, Str separator, Str run)
{
	off_t end = start + (off_t)(separator.n + run.n), marked = (end / MARK_ROOM + 1) * MARK_ROOM;
	Str mark = str(keepf("%s%lld%s", mark_start, (long long)(marked - start), mark_end));
	return write_at(file, marked, mark) && fsync(file.fd) == 0 &&
	       write_at(file, start, separator) && write_all(file.fd, run) && fsync(file.fd) == 0 &&
	       ftruncate(file.fd, end) == 0 && fsync(file.fd) == 0;
}

void history_file_append(const char *path, Str run)
{
	LockedFile file = open_locked(path, O_RDWR | O_CREAT, LOCK_EX);
	Str separator = repair(file) ? STR("\n") : STR("");
	off_t start = size_of(file);
	pid_t guardian;
	int alive = start_guardian(file, &guardian);
	if (!write_run(file, start, separator, run)) {
		int cause = errno;
		cut_to(file, start);
		errno = cause;
		die_errno("nothing was logged: cannot write", path);
	}
	close(alive);
	waitpid(guardian, NULL, 0);
	close(file.fd);
}

/* -1 if it is no regular file. */
static int hold(const char *path)
{
	if (strcmp(path, "-") == 0 || !is_file(path))
		return -1;
	LockedFile file = open_locked(path, O_RDONLY, LOCK_SH);
	if (size_before_mark(file) >= 0)
		die_at((Place){path, 0},
		       "it ends in a run that was not appended whole; benchlog --repair removes that");
	return file.fd;
}

HeldHistories histories_hold(const char *const *paths, size_t count)
{
	HeldHistories held = {0};
	for (size_t i = 0; i < count; i++) {
		int fd = hold(paths[i]);
		if (fd >= 0)
			PUSH(held, fd);
	}
	return held;
}

void histories_release(HeldHistories *held)
{
	for (size_t i = 0; i < held->n; i++)
		close(held->at[i]);
	free(held->at);
}
