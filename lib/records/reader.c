#include "records/reader.h"

void reader_open(Reader *reader, Operands files)
{
	*reader = (Reader){.files = operands_or_stdin(files)};
}

static const Record *checked(Reader *reader)
{
	const Record *record = &reader->record;
	if (record->shape != reader->checked_shape) {
		const Field *error = record_get(record, "perfpipe_error");
		if (error)
			die_at(record->place, "an earlier stage failed: %s", field_keep(error));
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
			die_at((Place){reader->stream.source.name, reader->stream.line},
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
