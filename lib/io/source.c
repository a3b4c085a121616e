#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/utf8.h"

enum { CHUNK = 1 << 16, SIGNATURE_BYTES = 4 };

static const struct {
	Str start;
	const char *advice;
} not_text[] = {
    {STR_INIT("\x1f\x8b"), "this is gzip data; pipe it through zcat"},
    {STR_INIT("PK\3\4"), "this is a zip file or a workbook; unpack it, or save it as CSV"},
    {STR_INIT("\xff\xfe\0\0"), "this is UTF-32; save it as UTF-8"},
    {STR_INIT("\0\0\xfe\xff"), "this is UTF-32; save it as UTF-8"},
};

const char *source_name(const char *path)
{
	return strcmp(path, "-") == 0 ? "stdin" : path;
}

void source_open(Source *source, const char *path)
{
	*source = (Source){.name = source_name(path), .fd = STDIN_FILENO};
	if (strcmp(path, "-") != 0 && (source->fd = open(path, O_RDONLY | O_CLOEXEC)) < 0)
		die_errno("cannot open", path);
	buf_str(&source->text);
}

static void read_more(Source *source, Buf *into)
{
	ssize_t got;
	do
		got = read(source->fd, buf_room(into, CHUNK), CHUNK);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		die_errno("cannot read", source->name);
	into->n += (size_t)got;
	source->ended = got == 0;
}

static void detect_encoding(Source *source)
{
	while (source->undecoded.n < SIGNATURE_BYTES && !source->ended)
		read_more(source, &source->undecoded);
	Str start = buf_str(&source->undecoded);
	for (size_t i = 0; i < COUNT(not_text); i++)
		if (start.n >= not_text[i].start.n &&
		    str_eq((Str){start.p, not_text[i].start.n}, not_text[i].start))
			die_at((Place){source->name, 0}, "%s", not_text[i].advice);
	/* Without a mark, UTF-16 shows in the zero half of its first two characters. */
	const char *b = start.p;
	bool long_enough = start.n >= SIGNATURE_BYTES;
	if (str_take(&start, "\xff\xfe") || (long_enough && b[0] && !b[1] && b[2] && !b[3]))
		source->encoding = ENCODING_UTF16LE;
	else if (str_take(&start, "\xfe\xff") || (long_enough && !b[0] && b[1] && !b[2] && b[3]))
		source->encoding = ENCODING_UTF16BE;
	else
		source->encoding = ENCODING_UTF8;
	if (source->encoding == ENCODING_UTF8)
		str_take(&start, "\xef\xbb\xbf");
	buf_drop_front(&source->undecoded, source->undecoded.n - start.n);
}

static uint32_t utf16_unit(const Source *source, size_t at)
{
	const unsigned char *bytes = (const unsigned char *)source->undecoded.p + at;
	bool big = source->encoding == ENCODING_UTF16BE;
	return (uint32_t)bytes[!big] << 8 | bytes[big];
}

static void decode_utf16(Source *source)
{
	size_t at = 0, size = source->undecoded.n;
	for (; at + 2 <= size; at += 2) {
		uint32_t code = utf16_unit(source, at);
		if (code >> 10 == 0x36) {
			if (at + 4 > size)
				break;
			uint32_t low = utf16_unit(source, at + 2);
			if (low >> 10 == 0x37) {
				code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
				at += 2;
			}
		}
		utf8_encode(&source->text, code >> 11 == 0x1b ? REPLACEMENT_CHARACTER : code);
	}
	buf_drop_front(&source->undecoded, at);
	if (source->ended && source->undecoded.n)
		die_at((Place){source->name, 0}, "the UTF-16 text is cut off in mid-character");
}

/* The bytes at the end of `text` that the next read may turn into a character. */
static size_t unfinished_tail(Str text)
{
	for (size_t back = 1; back <= 3 && back <= text.n; back++) {
		unsigned char byte = (unsigned char)text.p[text.n - back];
		if (byte >= 0xc0)
			return back < (byte < 0xe0 ? 2U : byte < 0xf0 ? 3U : 4U) ? back : 0;
		if (byte < 0x80)
			break;
	}
	return 0;
}

/* Checks the text from `start` on where it lies; only a fault costs a copy. */
static void decode_utf8(Source *source, size_t start)
{
	Buf *text = &source->text;
	start += utf8_valid_prefix(str_skip(buf_str(text), start));
	buf_add(&source->undecoded, str_skip(buf_str(text), start));
	text->n = start;
	Str doubtful = buf_str(&source->undecoded);
	doubtful.n -= source->ended ? 0 : unfinished_tail(doubtful);
	if (doubtful.n && !source->warned) {
		inform("%s: not UTF-8; reading it as Latin-1 (Windows-1252)", source->name);
		source->warned = true;
	}
	utf8_repair(text, doubtful);
	buf_drop_front(&source->undecoded, doubtful.n);
}

static void fill_once(Source *source)
{
	bool first = source->encoding == ENCODING_UNKNOWN;
	if (first)
		detect_encoding(source);
	if (source->encoding != ENCODING_UTF8) {
		if (!first)
			read_more(source, &source->undecoded);
		decode_utf16(source);
		return;
	}
	size_t start = source->text.n;
	buf_add(&source->text, buf_str(&source->undecoded));
	source->undecoded.n = 0;
	if (!first)
		read_more(source, &source->text);
	if (!source->any_bytes)
		decode_utf8(source, start);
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
	buf_release(&source->text);
	buf_release(&source->undecoded);
}

void refuse_binary(const char *name, Str text)
{
	if (memchr(text.p, '\0', text.n))
		die_at((Place){name, str_count(str(text.p), '\n') + 1},
		       "this is not text: it has a NUL byte");
}

Buf source_read_all(const char *path, size_t limit_mb)
{
	Source source;
	source_open(&source, path);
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
