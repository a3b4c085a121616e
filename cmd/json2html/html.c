#include "html.h"

#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "cli/tool.h"
#include "report/figure.h"
#include "text/markup.h"

void html_element(Buf *out, const char *opening, Str text)
{
	buf_printf(out, "<%s>", opening);
	add_markup_text(out, text);
	buf_printf(out, "</%.*s>", (int)strcspn(opening, " "), opening);
}

const char *html_unique(const char *anchor)
{
	static Occurrences anchors;
	size_t uses = occurrences_add(&anchors, str(anchor));
	return uses > 1 ? keepf("%s-%zu", anchor, uses) : anchor;
}

void html_id(Buf *out, const char *anchor)
{
	buf_printf(out, " id=\"%s\"", html_unique(anchor));
}

const char *tone_class(Tone tone)
{
	static const char *const classes[] = {"bad", "doubtful", "good", ""};
	return classes[tone - TONE_BAD];
}

void html_begin_fold(Buf *out, const char *heading, size_t count, const char *classes, bool open)
{
	buf_printf(out, "<details class=\"%s\"%s><summary>", classes, open ? " open" : "");
	html_element(out, "h3", str(heading));
	buf_printf(out, " <span class=\"count\">%s</span></summary>\n", count_text(count));
}

void html_end_fold(Buf *out)
{
	buf_puts(out, "</details>\n");
}

void html_begin_table(Buf *out)
{
	buf_puts(out, "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>");
}

void html_heading(Buf *out, const char *text, bool of_numbers)
{
	html_element(out, of_numbers ? "th class=\"number\"" : "th", str(text));
}

void html_next_row(Buf *out, size_t row)
{
	buf_puts(out, row ? "</tr>\n<tr>" : "</tr></thead><tbody>\n<tr>");
}

void html_cell(Buf *out, const char *classes, Str text)
{
	if (*classes && text.n)
		buf_printf(out, "<td class=\"%s\">", classes);
	else
		buf_puts(out, "<td>");
	add_markup_text(out, text);
	buf_puts(out, "</td>");
}

void html_name(Buf *out, Str text)
{
	enum { SHORT_NAME = 32, LONGEST_WORD = 40 };
	const char *joints = text.n > SHORT_NAME ? "/_.," : "/";
	/* A browser may fold the name at its joints, and elsewhere only in a very long word. */
	for (Str word = {text.p, 0}; text.n;) {
		bool at_joint = *text.p && strchr(joints, *text.p);
		utf8_next(&text);
		word = str_between(word.p, text.p);
		if (at_joint || word.n >= LONGEST_WORD || !text.n) {
			add_markup_text(out, word);
			buf_puts(out, text.n ? "<wbr>" : "");
			word = (Str){text.p, 0};
		}
	}
}

void html_number_cell(Buf *out, const char *classes, double value, Str text)
{
	buf_printf(out, "<td class=\"number%s%s\"", *classes ? " " : "", classes);
	if (isfinite(value)) {
		buf_puts(out, " data-value=\"");
		number_format(out, value);
		buf_char(out, '"');
	}
	buf_char(out, '>');
	add_markup_text(out, text);
	buf_puts(out, "</td>");
}

void html_end_table(Buf *out, size_t total)
{
	buf_printf(out, "</tr></%s></table></div>\n", total ? "tbody" : "thead");
	if (total == rows_in_table(total))
		return;
	warn("a table shows the first %d of its %zu rows", MOST_TABLE_ROWS, total);
	buf_printf(out, "<p class=\"caution\">These are the first %s of %s rows.</p>\n",
	           count_text(MOST_TABLE_ROWS), count_text(total));
}

void check_commit_url(const char *pattern)
{
	Str url = str(pattern);
	if (!(str_starts(url, "https://") || str_starts(url, "http://")) || !str_find(url, "{commit}"))
		usage_error("--commit-url must start with https:// or http:// and hold {commit}, got '%s'",
		            pattern);
}

static void add_percent_encoded(Buf *out, Str text)
{
	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];
		if (is_alnum(c) || (c && strchr("-._~", c)))
			buf_char(out, c);
		else
			buf_printf(out, "%%%02X", (unsigned char)c);
	}
}

/* The whole is there for the pointer and the filter. */
static void add_short_commit(Buf *out, Str commit)
{
	Str brief = commit_abbreviated(commit);
	html_element(out, brief.n < commit.n ? keepf("code title=\"%.*s\"", STR_ARG(commit)) : "code",
	             brief);
}

void html_commit(Buf *out, const PageSettings *settings, Str commit, Str previous)
{
	if (!settings->commit_url || !commit.n) {
		add_short_commit(out, commit);
		return;
	}
	Buf url = {0};
	for (Str rest = str(settings->commit_url); rest.n;) {
		if (str_take(&rest, "{commit}")) {
			add_percent_encoded(&url, commit);
		} else if (str_take(&rest, "{previous}")) {
			add_percent_encoded(&url, previous.n ? previous : commit);
			buf_puts(&url, previous.n ? "" : "~1");
		} else {
			buf_char(&url, *rest.p);
			rest = str_skip(rest, 1);
		}
	}
	buf_puts(out, "<a href=\"");
	add_markup_text(out, buf_str(&url));
	buf_puts(out, "\">");
	add_short_commit(out, commit);
	buf_puts(out, "</a>");
	buf_release(&url);
}
