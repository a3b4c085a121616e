#include "io/quote.h"

#include "base/utf8.h"

static void add_escape(Buf *out, char c)
{
	static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
	const char *found = c ? strchr(special, c) : NULL;
	if (found)
		buf_printf(out, "\\%c", letters[found - special]);
	else
		buf_printf(out, "\\u%04x", (unsigned)c);
}

void quote_json(Buf *out, Str text)
{
	buf_char(out, '"');
	while (text.n) {
		size_t plain = 0;
		while (plain < text.n && (unsigned char)text.p[plain] >= ' ' && text.p[plain] != '"' &&
		       text.p[plain] != '\\')
			plain++;
		utf8_add_bytes(out, (Str){text.p, plain});
		if (plain == text.n)
			break;
		add_escape(out, text.p[plain]);
		text = str_skip(text, plain + 1);
	}
	buf_char(out, '"');
}

static const char *read_hex4(const char *p, uint32_t *unit)
{
	*unit = 0;
	for (const char *end = p + 4; p < end; p++) {
		char c = to_lower(*p);
		if (!is_digit(c) && (c < 'a' || c > 'f'))
			return NULL;
		*unit = *unit << 4 | (uint32_t)(is_digit(c) ? c - '0' : c - 'a' + 10);
	}
	return p;
}

/* `p` is after the surrogate `high`, which must be followed by its other half. */
static const char *read_low_surrogate(const char *p, uint32_t high, uint32_t *code)
{
	enum { BITS_IN_HALF = 10 };
	uint32_t low;
	if (high >= FIRST_LOW_SURROGATE || p[0] != '\\' || p[1] != 'u' ||
	    !(p = read_hex4(p + 2, &low)) || low < FIRST_LOW_SURROGATE || low > LAST_SURROGATE)
		return NULL;
	*code =
	    FIRST_ASTRAL + ((high - FIRST_HIGH_SURROGATE) << BITS_IN_HALF) + low - FIRST_LOW_SURROGATE;
	return p;
}

const char *read_json_escape(const char *p, uint32_t *code)
{
	static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
	if (p[1] != 'u') {
		const char *letter = p[1] ? strchr(letters, p[1]) : NULL;
		*code = letter ? (uint32_t)meanings[letter - letters] : 0;
		return letter ? p + 2 : NULL;
	}
	p = read_hex4(p + 2, code);
	return p && is_surrogate(*code) ? read_low_surrogate(p, *code, code) : p;
}

void unescape_json(Buf *out, Str inside)
{
	for (const char *slash; inside.n && (slash = memchr(inside.p, '\\', inside.n));) {
		uint32_t code = 0;
		const char *end = read_json_escape(slash, &code);
		buf_add(out, str_between(inside.p, slash));
		utf8_encode(out, code);
		inside = str_between(end ? end : slash + 1, str_end(inside));
	}
	buf_add(out, inside);
}
