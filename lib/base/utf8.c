#include "base/utf8.h"

#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#include "base/span.h"

enum { FIRST_NON_ASCII = 0x80, LAST_CHARACTER = 0x10ffff, LONGEST_CHARACTER = 4 };
enum {
	NO_BREAK_SPACE = 0xa0,
	EN_QUAD = 0x2000, /* from here to the hair space, all are spaces */
	HAIR_SPACE = 0x200a,
	ZERO_WIDTH_SPACE = 0x200b,
	NARROW_NO_BREAK_SPACE = 0x202f,
	IDEOGRAPHIC_SPACE = 0x3000,
	ZERO_WIDTH_NO_BREAK_SPACE = 0xfeff
};

static const uint32_t least_of_length[LONGEST_CHARACTER + 1] = {0, 0, 0x80, 0x800, 0x10000};

/* Whether a character of several bytes can start with this one. */
static bool is_lead(uint32_t byte)
{
	return byte >= 0xc2 && byte <= 0xf4;
}

/* The length of a character, by its first byte. */
static size_t length_by_lead(uint32_t lead)
{
	if (lead < 0xe0)
		return 2;
	return lead < 0xf0 ? 3 : LONGEST_CHARACTER;
}

/* The length of the character that starts `text`, or 0 if it is malformed or cut off. */
static size_t utf8_decode(Str text, uint32_t *code)
{
	uint32_t lead = *code = (unsigned char)*text.p;
	if (lead < FIRST_NON_ASCII)
		return 1;
	size_t length = length_by_lead(lead);
	if (!is_lead(lead) || length > text.n)
		return 0;
	*code = lead & (0x7fU >> length);
	for (size_t i = 1; i < length; i++) {
		if (!utf8_continues(text.p[i]))
			return 0;
		*code = *code << 6 | ((unsigned char)text.p[i] & 0x3fU);
	}
	bool overlong = *code < least_of_length[length];
	return overlong || *code > LAST_CHARACTER || is_surrogate(*code) ? 0 : length;
}

uint32_t utf8_next(Str *text)
{
	uint32_t code;
	size_t length = utf8_decode(*text, &code);
	*text = str_skip(*text, length ? length : 1);
	return length ? code : REPLACEMENT_CHARACTER;
}

void utf8_encode(Buf *out, uint32_t code)
{
	static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
	unsigned trailing = LONGEST_CHARACTER - 1;
	while (code < least_of_length[trailing + 1])
		trailing--;
	buf_char(out, (char)(leads[trailing] | code >> 6 * trailing));
	while (trailing--)
		buf_char(out, (char)(0x80 | (code >> 6 * trailing & 0x3f)));
}

bool utf8_is_unfinished(Str text)
{
	for (size_t i = 1; i < text.n; i++)
		if (!utf8_continues(text.p[i]))
			return false;
	return text.n && is_lead((unsigned char)*text.p) &&
	       text.n < length_by_lead((unsigned char)*text.p);
}

static bool starts_with_32_ascii(const char *p)
{
	return !((load_word(p) | load_word(p + 8) | load_word(p + 16) | load_word(p + 24)) &
	         0x8080808080808080U);
}

size_t utf8_valid_prefix(Str text)
{
	size_t at = 0;
	while (at < text.n) {
		while (at + 32 <= text.n && starts_with_32_ascii(text.p + at))
			at += 32;
		while (at < text.n && is_ascii(text.p[at]))
			at++;
		uint32_t code;
		size_t length = at < text.n ? utf8_decode(str_skip(text, at), &code) : 0;
		if (!length)
			break;
		at += length;
	}
	return at;
}

void utf8_add_stray_byte(Buf *out, char byte)
{
	utf8_encode(out, REPLACEMENT_CHARACTER);
	buf_printf(out, "%02X", (unsigned char)byte);
}

void utf8_add_bytes(Buf *out, Str bytes)
{
	for (size_t valid; (valid = utf8_valid_prefix(bytes)) < bytes.n;
	     bytes = str_skip(bytes, valid + 1)) {
		buf_add(out, (Str){bytes.p, valid});
		utf8_add_stray_byte(out, bytes.p[valid]);
	}
	buf_add(out, bytes);
}

/* libc knows only the characters of the locale in use, and the user's may be plain C. Returns the
 * locale to go back to. */
static locale_t use_unicode(void)
{
	static locale_t unicode;
	if (!unicode)
		unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	return uselocale(unicode);
}

void utf8_add_lower(Buf *out, Str text)
{
	locale_t before = use_unicode();
	while (text.n)
		utf8_encode(out, towlower(utf8_next(&text)));
	uselocale(before);
}

static size_t width_of(uint32_t code)
{
	locale_t before = use_unicode();
	int width = wcwidth((wchar_t)code);
	uselocale(before);
	return width < 0 ? 1 : (size_t)width;
}

size_t utf8_width(Str text)
{
	size_t total = 0;
	while (text.n) {
		uint32_t code = utf8_next(&text);
		total += code < FIRST_NON_ASCII ? 1 : width_of(code);
	}
	return total;
}

Str utf8_truncate(Str text, size_t limit)
{
	if (text.n <= limit)
		return text;
	Str rest = text;
	for (size_t units = 0; rest.n;) {
		const char *before = rest.p;
		units += utf8_next(&rest) >= FIRST_ASTRAL ? 2 : 1;
		if (units > limit)
			return str_between(text.p, before);
	}
	return text;
}

void utf8_plain_spaces(Buf *text)
{
	const char *from = memchr(buf_str(text).p, 0xc2, text->n), *end = text->p + text->n;
	if (!from)
		return;
	for (text->n = (size_t)(from - text->p); from < end; from++) {
		bool no_break = from[0] == '\xc2' && from[1] == '\xa0';
		text->p[text->n++] = (char)(no_break ? ' ' : *from);
		if (no_break)
			from++;
	}
	buf_str(text);
}

static bool is_blank(uint32_t code)
{
	return code <= ' ' || code == NO_BREAK_SPACE || code == NARROW_NO_BREAK_SPACE ||
	       code == IDEOGRAPHIC_SPACE || (code >= EN_QUAD && code <= HAIR_SPACE);
}

void utf8_fold_spaces(Buf *out, Str text)
{
	size_t start = out->n;
	bool gap = false;
	while (text.n) {
		uint32_t code = utf8_next(&text);
		if (is_blank(code)) {
			gap = out->n > start;
		} else if (code != ZERO_WIDTH_SPACE && code != ZERO_WIDTH_NO_BREAK_SPACE) {
			if (gap)
				buf_char(out, ' ');
			utf8_encode(out, code);
			gap = false;
		}
	}
}
