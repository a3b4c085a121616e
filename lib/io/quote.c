#include "io/quote.h"

#include "base/decoder.h"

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
		add_as_utf8(out, (Str){text.p, plain});
		if (plain == text.n)
			break;
		add_escape(out, text.p[plain]);
		text = str_skip(text, plain + 1);
	}
	buf_char(out, '"');
}
