#include "screen.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/number.h"
#include "base/utf8.h"
#include "io/output.h"
#include "text/markup.h"

/* With no terminal the text most likely goes to the log of a CI job. */
enum { LOG_WIDTH = 120, WIDEST_SCREEN = 100000 };

static struct {
	size_t width;
	bool colour, unicode;
} screen;

static bool is_set(const char *variable)
{
	return str(getenv(variable)).n > 0;
}

static size_t natural_width(void)
{
	double columns;
	if (number_parse(str(getenv("COLUMNS")), &columns) && columns >= 1 && columns <= WIDEST_SCREEN)
		return (size_t)columns;
	/* Behind a pager, standard error is still the terminal. */
	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
		struct winsize size;
		if (ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col)
			return size.ws_col;
	}
	return LOG_WIDTH;
}

static bool locale_is_utf8(void)
{
	for (Words variable = WORDS("LC_ALL", "LC_CTYPE", "LANG"); *variable; variable++) {
		Str locale = str(getenv(*variable));
		if (locale.n)
			return str_find_nocase(locale, "utf-8") || str_find_nocase(locale, "utf8");
	}
	return false;
}

void screen_open(size_t width)
{
	screen.width = width ? width : natural_width();
	if (screen.width < LEAST_SCREEN_WIDTH)
		screen.width = LEAST_SCREEN_WIDTH;
	screen.unicode = locale_is_utf8();
	screen.colour =
	    isatty(STDOUT_FILENO) && !is_set("NO_COLOR") && !str_is(str(getenv("TERM")), "dumb");
}

size_t screen_width(void)
{
	return screen.width;
}

const char *glyph(const char *unicode, const char *ascii)
{
	return screen.unicode ? unicode : ascii;
}

void add_visible(Buf *out, Str text)
{
	while (text.n) {
		uint32_t code = utf8_next(&text);
		if (code == '\n')
			buf_puts(out, "\\n");
		else if (code == '\t')
			buf_puts(out, "\\t");
		else if (is_unshowable(code))
			buf_printf(out, "\\u%04x", code);
		else
			utf8_encode(out, code);
	}
}

void spell_units(Buf *text)
{
	if (screen.unicode)
		return;
	size_t kept = 0;
	for (Str rest = buf_str(text); rest.n; kept++) {
		if (str_take(&rest, "µ")) {
			text->p[kept] = 'u';
		} else if (str_take(&rest, "×")) {
			text->p[kept] = 'x';
		} else {
			text->p[kept] = *rest.p;
			rest = str_skip(rest, 1);
		}
	}
	text->n = kept;
}

Str start_within(Str text, size_t width)
{
	size_t used = 0;
	for (Str rest = text; rest.n;) {
		const char *start = rest.p;
		utf8_next(&rest);
		used += utf8_width(str_between(start, rest.p));
		if (used > width)
			return str_between(text.p, start);
	}
	return text;
}

void add_inked(Buf *out, Str text, TextInk ink)
{
	static const char *const codes[INK_COUNT] = {[INK_BOLD] = "1",
	                                             [INK_FAINT] = "2",
	                                             [INK_BAD] = "1;31",
	                                             [INK_GOOD] = "32",
	                                             [INK_WARY] = "33"};
	if (screen.colour && codes[ink] && text.n)
		buf_printf(out, "\033[%sm%.*s\033[0m", codes[ink], STR_ARG(text));
	else
		buf_add(out, text);
}

static Str first_line(Str text, size_t width)
{
	Str line = start_within(text, width);
	if (line.n == text.n || text.p[line.n] == ' ')
		return line;
	const char *blank = str_last(line, ' ');
	if (blank && blank > line.p)
		return str_between(line.p, blank);
	for (size_t n = line.n; n > line.n / 2; n--)
		if (strchr("/_.,", line.p[n - 1]))
			return (Str){line.p, n};
	return line;
}

void write_wrapped(Str text, size_t indent, TextInk ink)
{
	Buf visible = {0}, *out = output();
	add_visible(&visible, text);
	for (Str rest = buf_str(&visible); rest.n;) {
		Str line = first_line(rest, screen.width - indent);
		buf_repeat(out, ' ', indent);
		add_inked(out, str_trim(line), ink);
		buf_char(out, '\n');
		rest = str_trim(str_skip(rest, line.n));
	}
	output_commit();
	buf_release(&visible);
}

void write_blank_line(void)
{
	buf_char(output(), '\n');
}
