#include "records/reader.h"

void reader_open(Reader *reader, Operands files, bool partial)
{
	*reader = (Reader){.files = operands_or_stdin(files), .partial = partial};
}

void reader_open_file(Reader *reader, const char **path, bool partial)
{
	reader_open(reader, (Operands){path, 1, 1}, partial);
}

static bool next_in_files(Reader *reader)
{
	for (; reader->file < reader->files.n; reader->file++) {
		if (!reader->file_open)
			stream_open(&reader->stream, reader->files.at[reader->file]);
		reader->file_open = true;
		if (stream_next(&reader->stream, &reader->record))
			return true;
		Place end = {reader->stream.source.name, reader->stream.line};
		if (reader->stream.cut_off && !(reader->partial && reader->ledger.blocks.n))
			die_at(end, "the input is cut off in mid-record%s",
			       reader->ledger.blocks.n
			           ? "; finish the study with devbench --resume, or pass --partial"
			           : "");
		stream_close(&reader->stream);
		reader->file_open = false;
	}
	return false;
}

/* A GAP9 metrics file keeps its records in "tests". */
static const Field *enveloped_records(const Record *record)
{
	const Field *tests = record_get(record, "tests");
	return tests && tests->type == VALUE_ARRAY &&
	               (record_get(record, "generated_at") || record_get(record, "summary"))
	           ? tests
	           : NULL;
}

static void learn_shape(Reader *reader)
{
	const Record *record = &reader->record;
	const Field *error = record_get(record, "perfpipe_error");
	if (error)
		die_at(record->place, "an earlier stage failed: %s", field_keep(error));
	reader->known_shape = record->shape;
	reader->kind = is_study_sample(record)     ? SHAPE_SAMPLE
	               : enveloped_records(record) ? SHAPE_ENVELOPE
	                                           : SHAPE_PLAIN;
	for (size_t i = 0; i < record->fields.n && reader->kind != SHAPE_ENVELOPE; i++)
		if (map_intern(&reader->names, record->fields.at[i].name) >= MAX_FIELDS)
			die_at(record->place, "more field names than the limit of %d", MAX_FIELDS);
}

static bool open_envelope(Reader *reader)
{
	const Field *tests = enveloped_records(&reader->record);
	if (!tests)
		return false;
	for (Str items = tests->json, item; array_next(&items, &item);)
		backlog_push(&reader->ready, item, reader->record.place);
	return true;
}

/* With --partial, samples wait until their block is whole. Returns whether this one was
 * set aside. */
static bool enter_sample(Reader *reader)
{
	size_t block = ledger_add(&reader->ledger, &reader->record);
	if (!reader->partial)
		return false;
	if (block != reader->held_block)
		backlog_release(&reader->held);
	reader->held_block = block;
	backlog_push(&reader->held, reader->record.text, reader->record.place);
	if (ledger_block_is_whole(&reader->ledger, block)) {
		backlog_release(&reader->ready);
		reader->ready = reader->held;
		reader->held = (Backlog){0};
	}
	return true;
}

const Record *reader_next(Reader *reader)
{
	for (;;) {
		bool fresh = !reader->ready.bytes.n || !backlog_pop(&reader->ready, &reader->record);
		if (fresh && !next_in_files(reader))
			break;
		if (reader->record.shape != reader->known_shape)
			learn_shape(reader);
		if (fresh && reader->kind != SHAPE_PLAIN &&
		    (reader->kind == SHAPE_SAMPLE ? enter_sample(reader) : open_envelope(reader)))
			continue;
		reader->count++;
		return &reader->record;
	}
	ledger_check(&reader->ledger, reader->partial);
	ledger_release(&reader->ledger);
	reader->ledger = (Ledger){0};
	return NULL;
}

void reader_close(Reader *reader)
{
	if (reader->file_open)
		stream_close(&reader->stream);
	record_release(&reader->record);
	map_release(&reader->names);
	ledger_release(&reader->ledger);
	backlog_release(&reader->ready);
	backlog_release(&reader->held);
}

const char *reader_name(const Reader *reader)
{
	return reader->files.n == 1 ? source_name(reader->files.at[0]) : "the input";
}

bool reader_saw(const Reader *reader, const char *name)
{
	for (size_t i = 0; i < reader->names.keys.n; i++)
		if (str_is(reader->names.keys.at[i], name) ||
		    str_eq_nocase(str_trim(reader->names.keys.at[i]), str(name)))
			return true;
	return false;
}

const char *reader_field_list(const Reader *reader)
{
	return map_list(&reader->names);
}

void reader_require(const Reader *reader, const char *name)
{
	if (reader->count && !reader_saw(reader, name))
		die("%s: no record has the field \"%s\"; the fields are: %s", reader_name(reader), name,
		    reader_field_list(reader));
}

void reader_require_all(const Reader *reader, Strings names)
{
	for (size_t i = 0; i < names.n; i++)
		reader_require(reader, names.at[i]);
}

void reader_require_records(const Reader *reader)
{
	if (!reader->count)
		die("%s: no records", reader_name(reader));
}
