#include "ndjson/stream.h"

#include "base/utf8.h"

/* An error this close to the end of the text may be a token that the next read completes. */
enum { LONGEST_TOKEN = 12 };

void stream_open(Stream *stream, const char *path)
{
	*stream = (Stream){0};
	source_open(&stream->source, path, SOURCE_RECORDS);
}

void stream_close(Stream *stream)
{
	source_close(&stream->source);
}

NORETURN static void reject(const Stream *stream, ScanError error)
{
	Str pending = source_pending(&stream->source), before = str_between(pending.p, error.at);
	Place place = {stream->source.name, stream->source.line + str_count(before, '\n')};
	if (error.subject.n)
		die_at(place, "%s \"%.*s\"", error.problem, STR_ARG(str_excerpt(error.subject)));
	Str rest = str_skip(pending, before.n), near = str_excerpt(str_cut_line(&rest));
	bool is_other_format = place.line == 1 && stream->state == OUTSIDE_ARRAY && !before.n;
	die_at(place, "invalid JSON: %s at '%.*s'%s", error.problem, STR_ARG(near),
	       is_other_format ? "; bench2json makes records of a table or a harness's output" : "");
}

/* Consumes a byte between records; false if it has no business there. */
static bool pass_over(Stream *stream, char c)
{
	bool outside = stream->state == OUTSIDE_ARRAY;
	if (c == '[' && outside)
		stream->state = ARRAY_OPENED;
	else if (c == ']' && !outside && stream->state != AFTER_COMMA)
		stream->state = OUTSIDE_ARRAY;
	else if (c == ',' && stream->state == AFTER_ELEMENT)
		stream->state = AFTER_COMMA;
	else if (!is_space(c))
		return false;
	if (c == '\n')
		stream->source.line++;
	stream->source.consumed++;
	return true;
}

static bool find_record(Stream *stream)
{
	for (;;) {
		Str pending = source_pending(&stream->source);
		if (!pending.n) {
			if (!source_fill(&stream->source))
				return false;
		} else if (*pending.p == '{' && stream->state != AFTER_ELEMENT) {
			return true;
		} else if (!pass_over(stream, *pending.p)) {
			/* Joined files have a byte-order mark in the middle. */
			if (!str_starts(pending, BYTE_ORDER_MARK))
				reject(stream, (ScanError){pending.p,
				                           stream->state == AFTER_ELEMENT ? "expected ',' or ']'"
				                                                          : "expected an object",
				                           STR("")});
			stream->source.consumed += strlen(BYTE_ORDER_MARK);
		}
	}
}

/* A scan that runs off the end of the text forgets the shape, and all that callers have worked out
 * for it. So the rest of a line is read first, if it is about as long as the last. */
static void await_line_end(Stream *stream)
{
	for (;;) {
		Str pending = source_pending(&stream->source);
		if (pending.n >= 2 * stream->last_length || str_find(pending, "\n") ||
		    str_ends(pending, "}") || !source_fill(&stream->source))
			return;
	}
}

/* Returns the length of the record, or 0 if the file ends inside it. */
static size_t scan_record(Stream *stream, Record *record)
{
	for (;;) {
		Str pending = source_pending(&stream->source);
		ScanError error;
		const char *end = record_scan(record, pending.p, &error);
		if ((size_t)((end ? end : error.at) - pending.p) > (size_t)MAX_RECORD_MB << 20)
			die_at(record->place, "the record is longer than the limit of %d MB", MAX_RECORD_MB);
		if (end)
			return (size_t)(end - pending.p);
		Str rest = str_between(error.at, str_end(pending));
		if (rest.n > LONGEST_TOKEN || error.subject.n ||
		    (stream->source.ended && (str_find(rest, "\n") || str_find(rest, "}"))))
			reject(stream, error);
		if (stream->source.ended)
			return 0;
		source_fill(&stream->source);
	}
}

bool stream_next(Stream *stream, Record *record)
{
	if (!find_record(stream)) {
		stream->cut_off = stream->state != OUTSIDE_ARRAY;
		return false;
	}
	record->place = (Place){stream->source.name, stream->source.line};
	await_line_end(stream);
	stream->last_length = scan_record(stream, record);
	Str text = {NULL, stream->last_length};
	if (!text.n) {
		stream->cut_off = true;
		return false;
	}
	text.p = source_pending(&stream->source).p;
	if (record->text.p != text.p) /* it was tidied, so it may have spanned lines */
		stream->source.line += str_count(text, '\n');
	stream->source.consumed += text.n;
	if (text.p[text.n] == '\n') { /* as nearly always: spare the next call a turn of its loop */
		stream->source.line++;
		stream->source.consumed++;
	}
	if (stream->state != OUTSIDE_ARRAY)
		stream->state = AFTER_ELEMENT;
	return true;
}
