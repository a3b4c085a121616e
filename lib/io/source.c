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

static void use_decoder(Source *source, const char *encoding, size_t unit)
{
	source->decoder = decoder_open(encoding);
	source->unit = unit;
}

static void read_signature(Source *source)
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
		use_decoder(source, "UTF-16LE", 2);
	else if (str_take(&start, "\xfe\xff") || (long_enough && !b[0] && b[1] && !b[2] && b[3]))
		use_decoder(source, "UTF-16BE", 2);
	else
		str_take(&start, BYTE_ORDER_MARK);
	buf_drop_front(&source->undecoded, source->undecoded.n - start.n);
}

/* Checks the text from `start` on where it lies, and takes back what is not UTF-8. */
static void check_utf8(Source *source, size_t start)
{
	Buf *text = &source->text;
	start += utf8_valid_prefix(str_skip(buf_str(text), start));
	buf_add(&source->undecoded, str_skip(buf_str(text), start));
	text->n = start;
	if (source->undecoded.n &&
	    (source->ended || !utf8_is_unfinished(buf_str(&source->undecoded)))) {
		alert_at((Place){source->name, 0}, "not UTF-8; reading it as Latin-1 (Windows-1252)");
		use_decoder(source, LATIN_1, 1);
	}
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
	if (!source->decoder && !source->any_bytes)
		check_utf8(source, start);
	if (!source->decoder)
		return;
	buf_drop_front(&source->undecoded, decode(source->decoder, &source->text,
	                                          buf_str(&source->undecoded), source->unit));
	if (source->ended && source->undecoded.n)
		die_at((Place){source->name, 0}, "the UTF-16 text is cut off in mid-character");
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
