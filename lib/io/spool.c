#include "io/spool.h"

#include <errno.h>
#include <unistd.h>

#include "io/file.h"
#include "io/output.h"

enum { IN_MEMORY = 4 << 20, CHUNK = 1 << 17 };

static void spill(Spool *spool)
{
	if (!spool->fd)
		spool->fd = anonymous_file();
	if (!write_all(spool->fd, buf_str(&spool->window)))
		die_errno("cannot write a temporary file in", temporary_directory());
	spool->window.n = 0;
}

SpoolEntry spool_add(Spool *spool, Str text)
{
	SpoolEntry entry = {spool->size, text.n + 1};
	buf_add(&spool->window, text);
	buf_char(&spool->window, '\0');
	spool->size += entry.length;
	if (spool->window.n > (spool->fd || spool->frugal ? CHUNK : IN_MEMORY))
		spill(spool);
	return entry;
}

/* What the window holds from `offset` on. */
static Str window_from(Spool *spool, uint64_t offset)
{
	if (spool->fd && !spool->reading)
		spill(spool);
	spool->reading = true;
	bool inside = offset >= spool->window_start && offset - spool->window_start < spool->window.n;
	return inside ? str_skip(buf_str(&spool->window), (size_t)(offset - spool->window_start))
	              : STR("");
}

static Str move_window(Spool *spool, uint64_t offset, size_t length)
{
	length = spool->size - offset < length ? (size_t)(spool->size - offset) : length;
	spool->window.n = 0;
	ssize_t got = pread(spool->fd, buf_room(&spool->window, length), length, (off_t)offset);
	if (got != (ssize_t)length)
		die("cannot read a temporary file in '%s': %s", temporary_directory(),
		    got < 0 ? strerror(errno) : "it is cut short");
	spool->window.n = length;
	spool->window_start = offset;
	return buf_str(&spool->window);
}

const char *spool_read(Spool *spool, SpoolEntry entry)
{
	Str held = window_from(spool, entry.offset);
	return held.n >= entry.length ? held.p : move_window(spool, entry.offset, entry.length).p;
}

const char *spool_read_next(Spool *spool, uint64_t *offset)
{
	if (*offset == spool->size)
		return NULL;
	Str held = window_from(spool, *offset);
	const char *end;
	while (!(end = memchr(held.p, '\0', held.n)))
		held = move_window(spool, *offset, held.n * 2 + CHUNK);
	*offset += (size_t)(end - held.p) + 1;
	return held.p;
}

void spool_release(Spool *spool)
{
	if (spool->fd)
		close(spool->fd);
	buf_release(&spool->window);
}
