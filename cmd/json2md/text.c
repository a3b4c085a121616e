/* Values as Markdown. */
#include <math.h>

#include "base/number.h"
#include "page.h"
#include "records/metric.h"

static bool needs_backslash(Str text, size_t at)
{
	char c = text.p[at];
	/* Inside a word an underscore means nothing, and field names are full of them. */
	if (c == '_')
		return !(at && at + 1 < text.n && is_alnum(text.p[at - 1]) && is_alnum(text.p[at + 1]));
	if (c == '#')
		return at + 1 == text.n;
	return c && strchr("\\|*`<>[]~&$", c);
}

void add_escaped(Buf *out, Str text)
{
	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];
		if (c == '\n' || c == '\r') {
			buf_puts(out, c == '\n' && i && text.p[i - 1] == '\r' ? "" : "<br>");
		} else if ((unsigned char)c < ' ') {
			buf_printf(out, "&#%d;", c);
		} else {
			buf_puts(out, needs_backslash(text, i) ? "\\" : "");
			buf_char(out, c);
		}
	}
}

const char *escaped(const char *text)
{
	Buf out = {0};
	add_escaped(&out, str(text));
	return buf_keep(&out);
}

void add_readable_number(Buf *out, const Field *field, size_t digits)
{
	double value = field_number_or_nan(field);
	if (!digits || isnan(value) || is_identity_field(field->name)) {
		buf_add(out, field->json);
	} else if (is_change_field(field->name)) {
		number_format_change(out, value);
	} else {
		if (number_is_integer(field->json))
			buf_add(out, field->json);
		else
			number_format_rounded(out, value, (int)digits);
		buf_puts(out, str_ends(field->name, "_pct") ? "%" : "");
	}
}
