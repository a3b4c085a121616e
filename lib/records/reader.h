/*
 * The records of several files, as every tool takes them. An error record, a cut-off record and an
 * unfinished study are fatal, so that a broken stage breaks those after it.
 */
#pragma once

#include "cli/tool.h"
#include "records/backlog.h"
#include "records/field.h"
#include "records/stream.h"
#include "records/study.h"

#define PARTIAL_OPTION(flag)                                                                  \
	{                                                                                         \
		"partial", 0, NULL, OPT_FLAG, &(flag), "take the whole blocks of an unfinished study" \
	}

typedef struct {
	size_t count; /* records so far */
	size_t file;  /* the place among the operands of the file being read */

	Operands files;
	bool partial, file_open;
	Stream stream;
	Record record;
	uint64_t known_shape;
	enum { SHAPE_PLAIN, SHAPE_SAMPLE, SHAPE_ENVELOPE } kind;
	Map names;
	Ledger ledger;
	Backlog ready, held; /* records to hand out, and those of a block that is not yet whole */
	size_t held_block;
} Reader;

/* No files means standard input. */
void reader_open(Reader *reader, Operands files, bool partial);
void reader_open_file(Reader *reader, const char **path, bool partial);
/* NULL at the end. The record lasts until the next call. */
const Record *reader_next(Reader *reader);
void reader_close(Reader *reader);

/* What messages call the input. */
const char *reader_name(const Reader *reader);
/* Whether any record so far had the field. */
bool reader_saw(const Reader *reader, const char *name);
/* Dies, listing the fields there are, if there were records and none had the field. */
void reader_require(const Reader *reader, const char *name);
void reader_require_all(const Reader *reader, Strings names);
/* Dies if there were no records. */
void reader_require_records(const Reader *reader);
/* The names of the fields seen, with commas between. */
const char *reader_field_list(const Reader *reader);
