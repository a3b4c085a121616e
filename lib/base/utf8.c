#include "base/utf8.h"

#include "base/span.h"

static const uint16_t windows_1252[32] = {
    0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
    0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};

static const struct {
	uint32_t first, last, width;
} unusual_widths[] = {
    {0x300, 0x36f, 0},   {0x1100, 0x115f, 2}, {0x200b, 0x200f, 0},   {0x2e80, 0xa4cf, 2},
    {0xac00, 0xd7a3, 2}, {0xf900, 0xfaff, 2}, {0xfe00, 0xfe0f, 0},   {0xfe30, 0xfe6f, 2},
    {0xff00, 0xff60, 2}, {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
};

/* The length of the character that starts `text`, or 0 if it is malformed or cut off. */
static size_t utf8_decode(Str text, uint32_t *code)
{
	static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
	uint32_t lead = *code = (unsigned char)*text.p;
	if (lead < 0x80)
		return 1;
	size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
	if (lead < 0xc2 || lead > 0xf4 || length > text.n)
		return 0;
	*code = lead & (0x7fU >> length);
	for (size_t i = 1; i < length; i++) {
		if ((text.p[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | ((unsigned char)text.p[i] & 0x3fU);
	}
	bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
	return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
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
	unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
	buf_char(out, (char)(leads[trailing] | code >> 6 * trailing));
	while (trailing--)
		buf_char(out, (char)(0x80 | (code >> 6 * trailing & 0x3f)));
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

void utf8_repair(Buf *out, Str text)
{
	while (text.n) {
		size_t valid = utf8_valid_prefix(text);
		buf_add(out, (Str){text.p, valid});
		if (valid == text.n)
			break;
		unsigned char byte = (unsigned char)text.p[valid];
		utf8_encode(out, byte < 0xa0 ? windows_1252[byte & 0x1f] : byte);
		text = str_skip(text, valid + 1);
	}
}

size_t utf8_width(Str text)
{
	size_t total = 0;
	while (text.n) {
		uint32_t code = utf8_next(&text), width = 1;
		for (size_t i = 0; i < COUNT(unusual_widths) && code >= unusual_widths[i].first; i++)
			if (code <= unusual_widths[i].last)
				width = unusual_widths[i].width;
		total += width;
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
		units += utf8_next(&rest) > 0xffff ? 2 : 1;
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
		from += no_break;
	}
	buf_str(text);
}

void utf8_fold_spaces(Buf *out, Str text)
{
	size_t start = out->n;
	bool gap = false;
	while (text.n) {
		uint32_t code = utf8_next(&text);
		if (code <= ' ' || code == 0xa0 || code == 0x202f || code == 0x3000 ||
		    (code >= 0x2000 && code <= 0x200a)) {
			gap = out->n > start;
		} else if (code != 0x200b && code != 0xfeff) {
			if (gap)
				buf_char(out, ' ');
			utf8_encode(out, code);
			gap = false;
		}
	}
}
