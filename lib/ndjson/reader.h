/* The records of several files, one after another. An error record and a cut-off record are fatal,
 * so that a broken stage breaks those after it. Tools read through feed/feed.h. */
#pragma once

#include "cli/tool.h"
#include "ndjson/field.h"
#include "ndjson/stream.h"

typedef struct {
	size_t file;                /* the place among the operands of the file being read */
	bool tolerates_cut_off;     /* the caller has its own way to tell what is whole */
	const char *cut_off_advice; /* added to the message, if not NULL */

	Operands files;
	bool file_open;
	Stream stream;
	Record record;
	uint64_t checked_shape;
} Reader;

/* No files means standard input. */
void reader_open(Reader *reader, Operands files);
/* NULL at the end. The record lasts until the next call. */
const Record *reader_next(Reader *reader);
void reader_close(Reader *reader);
