/*
 * The records that a tool is given. On top of the reader, an envelope is opened, an
 * unfinished study is fatal, and the names of the fields are kept for messages.
 */
#pragma once

#include "feed/study.h"
#include "ndjson/backlog.h"
#include "ndjson/reader.h"

#define PARTIAL_OPTION(flag)                                                                  \
	{                                                                                         \
		"partial", 0, NULL, OPT_FLAG, &(flag), "take the whole blocks of an unfinished study" \
	}

typedef struct {
	size_t count; /* records so far */
	Map names;    /* of their fields */
	Reader reader;

	bool partial;
	size_t files_with_records; /* of those before the first empty one */
	uint64_t known_shape;
	enum { SHAPE_PLAIN, SHAPE_SAMPLE, SHAPE_ENVELOPE } kind;
	uint64_t named_shape;
	Studies studies;
	Backlog ready, held; /* records to hand out, and those of a block that is not yet whole */
	size_t held_block;
	Backlog ahead;  /* read by feed_look_ahead, and still to be handed out */
	Record waiting; /* the last one out of a backlog */
} Feed;

/* No files means standard input. */
void feed_open(Feed *feed, Operands files, bool partial);
void feed_open_file(Feed *feed, const char **path, bool partial);
/* NULL at the end. The record lasts until the next call. */
const Record *feed_next(Feed *feed);
/* Reads up to `count` records, which feed_next hands out all the same. Call it before feed_next.
 * The result is a copy to pop them from, valid until either is called. */
Backlog feed_look_ahead(Feed *feed, size_t count);
void feed_close(Feed *feed);

/* What messages call the input. */
const char *feed_name(const Feed *feed);
/* Whether any record so far had the field. */
bool feed_saw(const Feed *feed, const char *name);
/* Dies, listing the fields there are, if there were records and none had the field. */
void feed_require(const Feed *feed, const char *name);
void feed_require_all(const Feed *feed, Strings names);
/* Dies if any of the files had no records: a stage that wrote nothing has not passed. */
void feed_require_records(const Feed *feed);
/* The names of the fields seen, with commas between. */
const char *feed_field_list(const Feed *feed);
