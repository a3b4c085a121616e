#include "text/markup.h"

#include "base/utf8.h"

static const struct {
	uint32_t first, last;
} unshowable[] = {
    {0x00, 0x08},     {0x0b, 0x1f},     /* C0 controls, but for tab and line feed */
    {0x7f, 0x9f},                       /* DEL and the C1 controls */
    {0x061c, 0x061c}, {0x200e, 0x200f}, /* marks of direction */
    {0x2028, 0x2029},                   /* separators of lines and paragraphs */
    {0x202a, 0x202e}, {0x2066, 0x2069}, /* changes of direction */
    {0xfffe, 0xffff},                   /* not characters, and forbidden in XML */
};

bool is_unshowable(uint32_t code)
{
	for (size_t i = 0; i < COUNT(unshowable); i++)
		if (code >= unshowable[i].first && code <= unshowable[i].last)
			return true;
	return false;
}

void add_markup_text(Buf *out, Str text)
{
	while (text.n) {
		uint32_t code = utf8_next(&text);
		if (code == '&')
			buf_puts(out, "&amp;");
		else if (code == '<')
			buf_puts(out, "&lt;");
		else if (code == '>')
			buf_puts(out, "&gt;");
		else if (code == '"' || code == '\'')
			buf_printf(out, "&#%u;", code);
		else if (is_unshowable(code))
			buf_printf(out, "\\u%04x", code);
		else
			utf8_encode(out, code);
	}
}
