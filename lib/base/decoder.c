#include "base/decoder.h"

#include <errno.h>

#include "base/utf8.h"

iconv_t decoder_open(const char *encoding)
{
	iconv_t decoder = iconv_open("UTF-8", encoding);
	if ((intptr_t)decoder == -1)
		die_errno("cannot decode", encoding);
	return decoder;
}

size_t decode(iconv_t decoder, Buf *out, Str bytes, size_t unit)
{
	enum { MOST_BYTES_FOR_ONE = 3 };
	char *from = (char *)bytes.p; /* iconv does not write there, but does not say so */
	size_t left = bytes.n;
	while (left) {
		size_t room = left * MOST_BYTES_FOR_ONE;
		char *to = buf_room(out, room);
		size_t result = iconv(decoder, &from, &left, &to, &room);
		out->n = (size_t)(to - out->p);
		if (result != (size_t)-1 || errno != EILSEQ)
			break;
		utf8_encode(out, REPLACEMENT_CHARACTER);
		from += unit;
		left -= unit;
	}
	return bytes.n - left;
}

void add_as_utf8(Buf *out, Str bytes)
{
	if (utf8_valid_prefix(bytes) == bytes.n) {
		buf_add(out, bytes);
		return;
	}
	iconv_t decoder = decoder_open(LATIN_1);
	decode(decoder, out, bytes, 1);
	iconv_close(decoder);
}
