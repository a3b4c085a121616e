#include "ndjson/reader.h"

#include "io/output.h"
#include "io/path.h"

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

static void add_record_files(Strings *files, Strings paths)
{
	for (size_t i = 0; i < paths.n; i++)
		if (str_ends(str(paths.at[i]), RECORDS_SUFFIX))
			PUSH(*files, paths.at[i]);
}

Strings record_files_in(const char *folder)
{
	Strings files = {0}, paths = folder_list(folder);
	for (size_t i = 0; i < paths.n; i++) {
		if (str_ends(str(paths.at[i]), RECORDS_SUFFIX)) {
			PUSH(files, paths.at[i]);
		} else if (is_folder(paths.at[i])) {
			Strings inner = folder_list(paths.at[i]);
			add_record_files(&files, inner);
			free(inner.at);
		}
	}
	free(paths.at);
	return files;
}

static void list_parts(Reader *reader, const char *operand)
{
	free(reader->parts.at);
	reader->parts = (Strings){0};
	reader->part = 0;
	if (strcmp(operand, "-") == 0 || !is_folder(operand))
		PUSH(reader->parts, operand);
	else if (reader->choose_files)
		reader->parts = reader->choose_files(reader->chooser, operand);
	else if (!(reader->parts = record_files_in(operand)).n)
		die("cannot read '%s': it is a folder, and has no %s files", operand, RECORDS_SUFFIX);
}

/* Returns false at the end of the last operand. */
static bool open_next(Reader *reader)
{
	while (reader->part == reader->parts.n) {
		reader->file = reader->listed;
		if (reader->file == reader->files.n)
			return false;
		list_parts(reader, reader->files.at[reader->listed++]);
	}
	stream_open(&reader->stream, reader->parts.at[reader->part++]);
	return reader->file_open = true;
}

const Record *reader_next(Reader *reader)
{
	while (reader->file_open || open_next(reader)) {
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
	free(reader->parts.at);
	record_release(&reader->record);
}
