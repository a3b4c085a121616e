#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include "base/utf8.h"

enum { CHUNK = 1 << 16, SIGNATURE_BYTES = 4 };

typedef struct Gzip {
	z_stream stream;
	Buf packed;
	bool between_members; /* as after each of several files that were joined */
} Gzip;

/* UTF-32LE comes first, since its mark starts as that of UTF-16LE does. */
static const struct {
	Str bytes;
	const char *encoding;
} marks[] = {
    {STR_INIT("\xff\xfe\0\0"), "UTF-32LE"}, {STR_INIT("\0\0\xfe\xff"), "UTF-32BE"},
    {STR_INIT("\xff\xfe"), "UTF-16LE"},     {STR_INIT("\xfe\xff"), "UTF-16BE"},
    {STR_INIT(BYTE_ORDER_MARK), "UTF-8"},
};

static const char *given_encoding;

/* NULL if iconv does not know the encoding. */
static iconv_t decoder_for(const char *encoding)
{
	iconv_t decoder = iconv_open("UTF-8", encoding);
	return (intptr_t)decoder == -1 ? NULL : decoder;
}

bool source_use_encoding(const char *name)
{
	iconv_t decoder = *name ? decoder_for(name) : NULL;
	given_encoding = name;
	return decoder && iconv_close(decoder) == 0;
}

const char *source_name(const char *path)
{
	return strcmp(path, "-") == 0 ? "stdin" : path;
}

void source_open(Source *source, const char *path, SourceKind kind)
{
	*source = (Source){.name = source_name(path), .kind = kind, .line = 1, .fd = STDIN_FILENO};
	if (strcmp(path, "-") != 0 && (source->fd = open(path, O_RDONLY | O_CLOEXEC)) < 0)
		die_errno("cannot open", path);
	buf_str(&source->text);
}

/* False at the end of the file. */
static bool read_chunk(const Source *source, Buf *into)
{
	ssize_t got;
	do
		got = read(source->fd, buf_room(into, CHUNK), CHUNK);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		die_errno("cannot read", source->name);
	into->n += (size_t)got;
	return got > 0;
}

/* Likewise. gzread() would hold up a pipe until a chunk is full, and pass over trailing bytes. */
static bool unpack_chunk(const Source *source, Buf *into)
{
	Gzip *gzip = source->gzip;
	z_stream *stream = &gzip->stream;
	if (!gzip->packed.n && !read_chunk(source, &gzip->packed)) {
		if (!gzip->between_members)
			die("cannot unpack %s: it is cut off", source->name);
		return false;
	}
	stream->next_in = (Bytef *)gzip->packed.p;
	stream->avail_in = (uInt)gzip->packed.n;
	stream->next_out = (Bytef *)buf_room(into, CHUNK);
	stream->avail_out = CHUNK;
	int result = inflate(stream, Z_NO_FLUSH);
	if (result != Z_OK && result != Z_STREAM_END)
		die("cannot unpack %s: %s", source->name, stream->msg ? stream->msg : zError(result));
	into->n += CHUNK - stream->avail_out;
	buf_drop_front(&gzip->packed, gzip->packed.n - stream->avail_in);
	gzip->between_members = result == Z_STREAM_END;
	if (gzip->between_members)
		inflateReset(stream);
	return true;
}

static void read_more(Source *source, Buf *into)
{
	source->ended = !(source->gzip ? unpack_chunk(source, into) : read_chunk(source, into));
}

static bool starts_with(Source *source, Str signature)
{
	while (source->undecoded.n < SIGNATURE_BYTES && !source->ended)
		read_more(source, &source->undecoded);
	return source->undecoded.n >= signature.n &&
	       str_eq((Str){source->undecoded.p, signature.n}, signature);
}

static void start_unpacking(Source *source)
{
	enum { WITH_GZIP_HEADER = 16 };
	source->gzip = xcalloc(1, sizeof *source->gzip);
	source->gzip->packed = source->undecoded;
	source->undecoded = (Buf){0};
	source->ended = false;
	if (inflateInit2(&source->gzip->stream, MAX_WBITS + WITH_GZIP_HEADER) != Z_OK)
		die("out of memory");
}

static const char *encoding_of(const Source *source)
{
	if (source->marked)
		return source->marked;
	return given_encoding && source->kind != SOURCE_RECORDS ? given_encoding : "UTF-8";
}

static void read_signature(Source *source)
{
	if (starts_with(source, STR("\x1f\x8b")))
		start_unpacking(source);
	source->is_zip = starts_with(source, STR(ZIP_SIGNATURE));
	if (source->is_zip && source->kind == SOURCE_DOCUMENT_OR_ZIP)
		return;
	if (source->is_zip)
		die_at((Place){source->name, 0},
		       "this is a zip file or a workbook; unpack it, or read it with bench2json");
	for (size_t i = 0; i < COUNT(marks) && !source->marked; i++) {
		if (starts_with(source, marks[i].bytes)) {
			buf_drop_front(&source->undecoded, marks[i].bytes.n);
			source->marked = marks[i].encoding;
		}
	}
	const char *encoding = encoding_of(source);
	if (strcmp(encoding, "UTF-8") != 0 && !(source->decoder = decoder_for(encoding)))
		die_errno("cannot decode", encoding);
}

/* `byte` comes after all of the text. */
NORETURN static void refuse_byte(const Source *source, char byte)
{
	const char *advice = "name the file's encoding, as in --encoding WINDOWS-1252 or UTF-16LE";
	if (source->marked)
		advice =
		    "the file's byte-order mark outranks --encoding, so mend the line or drop the mark";
	else if (source->kind == SOURCE_RECORDS)
		advice = "--encoding is not for records, so convert them, as with "
		         "iconv -f WINDOWS-1252 -t UTF-8";
	die_at((Place){source->name, source->line + str_count(source_pending(source), '\n')},
	       "not %s text: it has the byte 0x%02X; %s", encoding_of(source), (unsigned char)byte,
	       advice);
}

/* Converts up to the first bytes that are no whole character. Returns iconv's errno, or 0. */
static int convert(iconv_t decoder, Str *bytes, Buf *out)
{
	int error;
	do {
		char *from = (char *)bytes->p; /* iconv does not write there, but does not say so */
		char *to = buf_room(out, CHUNK);
		size_t room = CHUNK;
		error = iconv(decoder, &from, &bytes->n, &to, &room) == (size_t)-1 ? errno : 0;
		bytes->p = from;
		out->n += CHUNK - room;
	} while (error == E2BIG);
	return error;
}

/* How many bytes a NUL takes, and so how far to step over noise without losing the alignment. */
static size_t code_unit(iconv_t decoder)
{
	Str zeros = STR("\0\0\0\0");
	Buf nuls = {0};
	convert(decoder, &zeros, &nuls);
	size_t unit = nuls.n ? sizeof(uint32_t) / nuls.n : 1;
	buf_release(&nuls);
	return unit;
}

static void decode(Source *source)
{
	Str rest = buf_str(&source->undecoded);
	while (convert(source->decoder, &rest, &source->text) == EILSEQ) {
		if (source->kind != SOURCE_LOG)
			refuse_byte(source, *rest.p);
		for (size_t unit = code_unit(source->decoder); unit-- && rest.n; rest = str_skip(rest, 1))
			utf8_add_stray_byte(&source->text, *rest.p);
	}
	if (source->ended && rest.n)
		die_at((Place){source->name, 0}, "the %s text is cut off in mid-character",
		       encoding_of(source));
	if (source->ended) /* some decoders hold a letter back, in case an accent follows */
		convert(source->decoder, &(Str){0}, &source->text);
	buf_drop_front(&source->undecoded, source->undecoded.n - rest.n);
}

/* Checks the text from `start` on where it lies, and takes back a character that is unfinished. */
static void check_text(Source *source, size_t start)
{
	Str fresh = str_skip(buf_str(&source->text), start);
	size_t valid = utf8_valid_prefix((Str){fresh.p, strlen(fresh.p)});
	Str rest = str_skip(fresh, valid);
	source->text.n = start + valid;
	if (!rest.n)
		return;
	if (utf8_is_unfinished(rest) && !source->ended)
		buf_add(&source->undecoded, rest);
	else if (utf8_is_unfinished(rest) && source->kind == SOURCE_RECORDS)
		utf8_encode(&source->text, REPLACEMENT_CHARACTER); /* its record is found cut off */
	else
		refuse_byte(source, *rest.p);
}

static void fill_once(Source *source)
{
	size_t start = source->text.n;
	if (!source->started)
		read_signature(source);
	if (!source->decoder) {
		buf_add(&source->text, buf_str(&source->undecoded));
		source->undecoded.n = 0;
	}
	if (source->started)
		read_more(source, source->decoder ? &source->undecoded : &source->text);
	source->started = true;
	if (source->decoder)
		decode(source);
	if (source->kind != SOURCE_LOG && !source->is_zip)
		check_text(source, start);
}

bool source_fill(Source *source)
{
	buf_drop_front(&source->text, source->consumed);
	source->consumed = 0;
	/* A reader that starts over after each fill stays linear if long leftovers double. */
	size_t before = source->text.n, wanted = before < CHUNK ? before + 1 : before * 2;
	while (source->text.n < wanted && !source->ended)
		fill_once(source);
	return buf_str(&source->text).n > before;
}

void source_close(Source *source)
{
	if (source->fd != STDIN_FILENO)
		close(source->fd);
	if (source->decoder)
		iconv_close(source->decoder);
	if (source->gzip) {
		inflateEnd(&source->gzip->stream);
		buf_release(&source->gzip->packed);
		free(source->gzip);
	}
	buf_release(&source->text);
	buf_release(&source->undecoded);
}

static Buf read_whole(const char *path, size_t limit_mb, SourceKind kind)
{
	Source source;
	source_open(&source, path, kind);
	while (!source.ended) {
		fill_once(&source);
		if (source.text.n > limit_mb << 20)
			die_at((Place){source.name, 0}, "larger than the limit of %zu MB", limit_mb);
	}
	Buf text = source.text;
	source.text = (Buf){0};
	source_close(&source);
	return text;
}

Buf source_read_all(const char *path, size_t limit_mb)
{
	return read_whole(path, limit_mb, SOURCE_DOCUMENT);
}

Buf source_read_document_or_zip(const char *path, size_t limit_mb)
{
	return read_whole(path, limit_mb, SOURCE_DOCUMENT_OR_ZIP);
}

Buf source_read_log(const char *path, size_t limit_mb)
{
	return read_whole(path, limit_mb, SOURCE_LOG);
}
