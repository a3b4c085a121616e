#include "html.h"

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
	buf_printf(out, " <span class=\"count\">%zu</span></summary>\n", count);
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
