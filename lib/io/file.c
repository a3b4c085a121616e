#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_TEMPORARY = 16, CHUNK = 1 << 16 };

static const char *volatile temporary[MAX_TEMPORARY];

static void replace_temporary(const char *old, const char *new)
{
	for (size_t i = 0; i < MAX_TEMPORARY; i++) {
		if (temporary[i] == old) {
			temporary[i] = new;
			return;
		}
	}
	abort();
}

void remove_temporary_files(void)
{
	for (size_t i = 0; i < MAX_TEMPORARY; i++) {
		if (temporary[i])
			unlink(temporary[i]);
		temporary[i] = NULL;
	}
}

/* Creates and registers a file in `directory` with no signal in between. The caller
 * owns `*path`. */
static int create_temporary(Str directory, char **path)
{
	Buf name = {0};
	buf_printf(&name, "%.*s.%s.XXXXXX", STR_ARG(directory), program_name());
	buf_str(&name);
	*path = name.p;
	sigset_t all, old;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &old);
	int fd = mkostemp(name.p, O_CLOEXEC);
	if (fd >= 0)
		replace_temporary(NULL, name.p);
	sigprocmask(SIG_SETMASK, &old, NULL);
	return fd;
}

static mode_t default_mode(void)
{
	mode_t mask = umask(0);
	umask(mask);
	return 0666 & ~mask;
}

void draft_open(Draft *draft, const char *path)
{
	struct stat old;
	bool exists = stat(path, &old) == 0, in_place = exists && !S_ISREG(old.st_mode);
	/* The real path, so that a link to the file stays a link. */
	*draft = (Draft){.target = exists && !in_place ? realpath(path, NULL) : NULL};
	if (!draft->target)
		draft->target = xcopy(path, strlen(path) + 1, 1);
	const char *slash = strrchr(draft->target, '/');
	if (in_place)
		draft->fd = open(path, O_WRONLY | O_CLOEXEC);
	else
		draft->fd = create_temporary(slash ? str_between(draft->target, slash + 1) : STR(""),
		                             &draft->temporary);
	if (draft->fd < 0)
		die_errno("cannot write", path);
	if (!in_place)
		fchmod(draft->fd, exists ? old.st_mode & 0777 : default_mode());
}

void draft_write(const Draft *draft, Str bytes)
{
	if (!write_all(draft->fd, bytes))
		die_errno("cannot write", draft->target);
}

void draft_sync(const Draft *draft)
{
	if (draft->temporary && fsync(draft->fd) != 0 && errno != EINVAL)
		die_errno("cannot write", draft->target);
}

void draft_commit(Draft *draft)
{
	if (close(draft->fd) != 0 || (draft->temporary && rename(draft->temporary, draft->target) != 0))
		die_errno("cannot write", draft->target);
	if (draft->temporary)
		replace_temporary(draft->temporary, NULL);
	free(draft->temporary);
	free(draft->target);
}

const char *temporary_directory(void)
{
	const char *directory = getenv("TMPDIR");
	return directory && *directory ? directory : "/tmp";
}

static int create_in_temporary_directory(char **path)
{
	int fd = create_temporary(str(keepf("%s/", temporary_directory())), path);
	if (fd < 0)
		die_errno("cannot make a temporary file in", temporary_directory());
	return fd;
}

const char *temporary_file(void)
{
	char *path;
	close(create_in_temporary_directory(&path));
	const char *lasting = keep(str(path));
	replace_temporary(path, lasting);
	free(path);
	return lasting;
}

int anonymous_file(void)
{
	char *path;
	int fd = create_in_temporary_directory(&path);
	unlink(path);
	replace_temporary(path, NULL);
	free(path);
	return fd;
}

static void read_chunks(int fd, const char *path, void (*consume)(Str, void *), void *context)
{
	char chunk[CHUNK];
	for (ssize_t got; (got = read(fd, chunk, sizeof chunk)) != 0;) {
		if (got > 0)
			consume((Str){chunk, (size_t)got}, context);
		else if (errno != EINTR)
			die_errno("cannot read", path);
	}
	close(fd);
}

void file_each_chunk(const char *path, void (*consume)(Str bytes, void *context), void *context)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		die_errno("cannot open", path);
	read_chunks(fd, path, consume, context);
}

static void write_to_draft(Str bytes, void *draft)
{
	draft_write(draft, bytes);
}

void draft_copy(Draft *draft, const char *path)
{
	file_each_chunk(path, write_to_draft, draft);
}

static void append(Str bytes, void *buf)
{
	buf_add(buf, bytes);
}

bool file_read_tail(const char *path, size_t limit, Buf *out)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return false;
	lseek(fd, -(off_t)limit, SEEK_END); /* fails, and stays at the start, in a shorter file */
	read_chunks(fd, path, append, out);
	return true;
}

bool write_all(int fd, Str bytes)
{
	while (bytes.n) {
		ssize_t written = write(fd, bytes.p, bytes.n);
		if (written >= 0)
			bytes = str_skip(bytes, (size_t)written);
		else if (errno == EAGAIN)
			poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
		else if (errno != EINTR)
			return false;
	}
	return true;
}
