/* Cuts one file into JSON objects: one a line, pretty-printed, or in an array. */
#pragma once

#include "io/source.h"
#include "ndjson/scan.h"

enum { MAX_RECORD_MB = 16 };

typedef struct {
	Source source;
	size_t last_length; /* of a record */
	enum { OUTSIDE_ARRAY, ARRAY_OPENED, AFTER_ELEMENT, AFTER_COMMA } state;
	bool cut_off; /* the file ended inside a record or an array */
} Stream;

void stream_open(Stream *stream, const char *path);
/* False at the end of the file, where the caller must look at `cut_off`. Bad JSON is fatal. */
bool stream_next(Stream *stream, Record *record);
void stream_close(Stream *stream);
