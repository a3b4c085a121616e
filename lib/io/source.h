/* Input, as well-formed UTF-8, whether it was saved as UTF-8, UTF-16 or Latin-1. */
#pragma once

#include "base/decoder.h"

typedef struct {
	const char *name;
	Buf text;        /* ends in NUL and padding */
	size_t consumed; /* the reader moves this past what it has used */
	bool any_bytes;  /* for logs: malformed UTF-8 is passed on as it is */
	bool started, ended;
	int fd;
	iconv_t decoder; /* NULL while the text is UTF-8 */
	size_t unit;     /* the least bytes of a character, for the decoder */
	Buf undecoded;
} Source;

/* The path "-" is standard input. */
void source_open(Source *source, const char *path);
/* Drops what is consumed and reads more. False, with nothing added, at the end. */
bool source_fill(Source *source);
void source_close(Source *source);

static inline Str source_pending(const Source *source)
{
	return (Str){source->text.p + source->consumed, source->text.n - source->consumed};
}

/* What messages call `path`. */
const char *source_name(const char *path);
/* Dies if `text` has a NUL in it. */
void refuse_binary(const char *name, Str text);
/* A whole document of at most `limit_mb` megabytes. */
Buf source_read_all(const char *path, size_t limit_mb);
