/* Records kept for a second pass: in memory while they are few, then in a file with no name. */
#pragma once

#include <stdint.h>

#include "base/buf.h"

typedef struct {
	uint64_t offset;
	size_t length;
} SpoolEntry;

/* All zero is empty. Add everything, then read. */
typedef struct {
	Buf window;
	uint64_t window_start, size;
	bool frugal; /* go to the file sooner */
	int fd;      /* 0 until the window first overflows */
	bool reading;
} Spool;

/* `text` holds no NUL. */
SpoolEntry spool_add(Spool *spool, Str text);
/* The entry's text, followed by NUL and padding; valid until the next read. */
const char *spool_read(Spool *spool, SpoolEntry entry);
/* The same for the entry at `*offset`, which then moves to the next; NULL at the end. */
const char *spool_read_next(Spool *spool, uint64_t *offset);
void spool_release(Spool *spool);
