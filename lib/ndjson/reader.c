#include "ndjson/reader.h"

#include "io/output.h"

void reader_open(Reader *reader, Operands files)
{
	*reader = (Reader){.files = operands_or_stdin(files)};
}

static bool was_shown(const Reader *reader)
{
	Str audience = field_bare(record_get(&reader->record, "shown_to"));
	return audience.n && str_is(audience, error_audience(reader->stream.source.fd));
}

static const Record *checked(Reader *reader)
{
	const Record *record = &reader->record;
	if (record->shape != reader->checked_shape) {
		const Field *error = record_get(record, "perfpipe_error");
		if (error)
			die_in_turn(record->place, field_keep(error), was_shown(reader));
		reader->checked_shape = record->shape;
	}
	return record;
}

const Record *reader_next(Reader *reader)
{
	for (; reader->file < reader->files.n; reader->file++) {
		if (!reader->file_open)
			stream_open(&reader->stream, reader->files.at[reader->file]);
		reader->file_open = true;
		if (stream_next(&reader->stream, &reader->record))
			return checked(reader);
		if (reader->stream.cut_off && !reader->tolerates_cut_off)
			die_at((Place){reader->stream.source.name, reader->stream.source.line},
			       "the input is cut off in mid-record%s", str(reader->cut_off_advice).p);
		stream_close(&reader->stream);
		reader->file_open = false;
	}
	return NULL;
}

void reader_close(Reader *reader)
{
	if (reader->file_open)
		stream_close(&reader->stream);
	record_release(&reader->record);
}
