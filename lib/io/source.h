/*
 * Input as UTF-8. gzip data is unpacked first. The encoding is then what a byte-order mark says, or
 * else --encoding, or else UTF-8. Bytes that are not text in that encoding end the program.
 */
#pragma once

#include <iconv.h>

#include "base/buf.h"

#define ZIP_SIGNATURE "PK\3\4"

typedef enum {
	SOURCE_DOCUMENT,
	SOURCE_DOCUMENT_OR_ZIP, /* a zip file is passed on as it is */
	SOURCE_RECORDS,         /* --encoding does not apply: it would garble what perfpipe wrote */
	SOURCE_LOG,             /* bytes that are not text are passed on */
} SourceKind;

typedef struct {
	const char *name;
	SourceKind kind;
	Buf text;        /* ends in NUL and padding */
	size_t consumed; /* the reader moves this past what it has used */
	size_t line;     /* and, unless it reads a log, this to the line that it has reached */
	bool started, ended, is_zip;
	int fd;
	struct Gzip *gzip;  /* NULL unless the bytes are packed */
	const char *marked; /* the encoding that a byte-order mark gave, if any */
	iconv_t decoder;    /* NULL for UTF-8 that needs only a check */
	Buf undecoded;
} Source;

/* Takes the value of --encoding. False if iconv does not know it. */
bool source_use_encoding(const char *name);

/* The path "-" is standard input. */
void source_open(Source *source, const char *path, SourceKind kind);
/* Drops what is consumed and reads more. False, with nothing added, at the end. */
bool source_fill(Source *source);
void source_close(Source *source);

static inline Str source_pending(const Source *source)
{
	return (Str){source->text.p + source->consumed, source->text.n - source->consumed};
}

/* What messages call `path`. */
const char *source_name(const char *path);
/* A whole document, or a whole log, of at most `limit_mb` megabytes. */
Buf source_read_all(const char *path, size_t limit_mb);
Buf source_read_document_or_zip(const char *path, size_t limit_mb);
Buf source_read_log(const char *path, size_t limit_mb);
