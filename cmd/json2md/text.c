/* Text as Markdown that shows it as typed. */
#include "base/utf8.h"
#include "markdown.h"
#include "text/markup.h"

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

static bool starts_emoji(Str text)
{
	size_t end = 1;
	while (end < text.n && (is_alnum(text.p[end]) || text.p[end] == '_'))
		end++;
	return end > 1 && is_letter(text.p[1]) && end < text.n && text.p[end] == ':';
}

/* Whether GitHub or GitLab would make a link, a mention or an emoji of what starts here. They do
 * so after backslashes have been read, and leave only code alone. */
static bool starts_link(Str text)
{
	if (text.n < 2)
		return false;
	switch (to_lower(*text.p)) {
	case '@':
		return is_alnum(text.p[1]) || text.p[1] == '_';
	case '#':
	case '!':
		return is_digit(text.p[1]);
	case ':':
		return str_starts(text, "://") || starts_emoji(text);
	case 'w':
		return str_starts_nocase(text, "www.");
	case 'g':
		return str_starts_nocase(text, "gh-") && text.n > 3 && is_digit(text.p[3]);
	default:
		return false;
	}
}

/* The run of characters at the start that can stand between backticks in a table's cell. */
static Str first_word(Str text)
{
	size_t n = 0;
	while (n < text.n && text.p[n] > ' ' && text.p[n] <= '~' && !strchr("`|\\", text.p[n]))
		n++;
	return (Str){text.p, n};
}

static bool holds_link(Str word)
{
	for (; word.n; word = str_skip(word, 1))
		if (starts_link(word))
			return true;
	return false;
}

static void add_character(Buf *out, Str *rest)
{
	uint32_t code = utf8_next(rest);
	if (code == '\r' || code == '\n') {
		if (code == '\r')
			str_take(rest, "\n");
		buf_puts(out, "<br>");
	} else if (code == '\t') {
		buf_puts(out, "&#9;");
	} else if (is_unshowable(code)) {
		buf_printf(out, "\\u%04x", code);
	} else {
		buf_puts(out, code == '`' || code == '|' || code == '\\' ? "\\" : "");
		utf8_encode(out, code);
	}
}

void add_escaped(Buf *out, Str text)
{
	for (Str rest = text; rest.n;) {
		Str word = first_word(rest);
		if (!word.n) {
			add_character(out, &rest);
		} else if (holds_link(word)) {
			buf_printf(out, "`%.*s`", STR_ARG(word));
		} else {
			for (size_t at = text.n - rest.n, end = at + word.n; at < end; at++) {
				if (needs_backslash(text, at))
					buf_char(out, '\\');
				buf_char(out, text.p[at]);
			}
		}
		rest = str_skip(rest, word.n);
	}
}

const char *escaped(const char *text)
{
	Buf out = {0};
	add_escaped(&out, str(text));
	return buf_keep(&out);
}
