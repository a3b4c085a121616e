/* The records of several files and folders, one after another. An error record and a cut-off record
 * are fatal, so that a broken stage breaks those after it. Tools read through feed/feed.h. */
#pragma once

#include "cli/tool.h"
#include "ndjson/field.h"
#include "ndjson/stream.h"

#define RECORDS_SUFFIX ".ndjson"

typedef struct {
	size_t file;                /* the place among the operands of the file being read */
	bool tolerates_cut_off;     /* the caller has its own way to tell what is whole */
	const char *cut_off_advice; /* added to the message, if not NULL */
	/* If set, stands in for record_files_in. */
	Strings (*choose_files)(void *chooser, const char *folder);
	void *chooser;

	Operands files;
	size_t listed; /* operands so far */
	Strings parts; /* the files of the last of them */
	size_t part;   /* the next to open */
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
/* The files of records in a folder and in its folders, by name. The caller frees `at`. */
Strings record_files_in(const char *folder);
