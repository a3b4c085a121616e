/* Files that appear whole or not at all, and temporary files that no failure leaves behind. */
#pragma once

#include "base/buf.h"

/* A file being written beside its target. A device or a pipe is written in place. */
typedef struct {
	char *target, *temporary;
	int fd;
} Draft;

void draft_open(Draft *draft, const char *path);
void draft_write(const Draft *draft, Str bytes);
/* Adds the bytes of the file at `path`. */
void draft_copy(Draft *draft, const char *path);
/* Gets the bytes to the disk, so that a commit can no longer fail for lack of room. */
void draft_sync(const Draft *draft);
/* Replaces the target. */
void draft_commit(Draft *draft);

const char *temporary_directory(void);
/* A new empty file, removed by remove_temporary_files(). */
const char *temporary_file(void);
/* A new file that has no name. */
int anonymous_file(void);
/* Safe in a signal handler. */
void remove_temporary_files(void);

/* Calls `consume` on each chunk of the file's bytes. */
void file_each_chunk(const char *path, void (*consume)(Str bytes, void *context), void *context);
/* Adds the last `limit` bytes of the file to `out`; false if it cannot be opened. */
bool file_read_tail(const char *path, size_t limit, Buf *out);
/* False, with errno set, if not all of `bytes` could be written. */
bool write_all(int fd, Str bytes);
