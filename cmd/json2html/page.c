/* The page around the sections. */
#include "html.h"
#include "report/figure.h"
#include "text/markup.h"

static const unsigned char style_sheet[] = {
#include "cmd/json2html/page.css.inc"
};

static const unsigned char script[] = {
#include "cmd/json2html/page.js.inc"
};

/* The answer of the whole page: a pass only if every section that was judged passed. */
static const char *answer_of(const PageSection *sections, size_t count)
{
	const char *answer = NULL;
	bool withheld = false;
	for (size_t i = 0; i < count; i++) {
		if (sections[i].report.tone == TONE_BAD)
			return sections[i].report.answer;
		withheld |= sections[i].withholds_pass;
		answer = answer ? answer : sections[i].report.answer;
	}
	return withheld ? NULL : answer;
}

static void add_head(Buf *out, const char *title, const char *answer)
{
	buf_puts(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	              "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
	              "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n"
	              "<link rel=\"icon\" href=\"data:,\">\n");
	html_element(out, "title", str(answer ? keepf("%s: %s", answer, title) : title));
	buf_puts(out, "\n<style>\n");
	buf_add(out, (Str){(const char *)style_sheet, sizeof style_sheet});
	buf_add(out, chart_style_sheet());
	buf_puts(out, "</style>\n</head>\n<body>\n");
}

static void add_headline(Buf *out, const PageSection *section, bool is_alone)
{
	const Report *report = &section->report;
	if (report->headline.n) {
		buf_puts(out, "<p>");
		if (!is_alone) {
			buf_printf(out, "<a href=\"#%s\">", section->anchor);
			add_markup_text(out, str(section->title));
			buf_printf(out, "</a>: %s%s", report->answer ? report->answer : "",
			           report->answer ? ", " : "");
		}
		add_markup_text(out, (Str){report->headline.p, report->headline.n});
		buf_puts(out, ".</p>");
	}
	for (size_t i = 0; i < report->details.n; i++)
		html_element(out, "p", str(keepf("%s.", report->details.at[i])));
	for (size_t i = 0; i < report->cautions.n; i++)
		html_element(out, "p class=\"caution\"",
		             str(capitalised(keepf("%s.", report->cautions.at[i]))));
}

static void add_banner(Buf *out, const PageSection *sections, const size_t *order, size_t count)
{
	const char *answer = answer_of(sections, count);
	Tone tone = TONE_PLAIN;
	size_t headlines = 0;
	for (size_t i = 0; i < count; i++) {
		tone = sections[i].report.tone < tone ? sections[i].report.tone : tone;
		headlines += sections[i].report.headline.n + sections[i].report.cautions.n;
	}
	if (!headlines)
		return;
	buf_printf(out, "<div id=\"verdict\" class=\"%s\">",
	           tone == TONE_GOOD ? "passed" : tone_class(tone));
	if (answer)
		html_element(out, "strong", str(answer));
	buf_puts(out, "<div>");
	for (size_t i = 0; i < count; i++)
		add_headline(out, &sections[order[i]], count == 1);
	buf_puts(out, "</div></div>\n");
}

void write_page(Buf *out, const char *title, const PageSection *sections, size_t count)
{
	size_t *order = xcalloc(count, sizeof *order), placed = 0;
	for (size_t i = 0; i < count; i++)
		if (sections[i].report.tone == TONE_BAD)
			order[placed++] = i;
	for (size_t i = 0; i < count; i++)
		if (sections[i].report.tone != TONE_BAD)
			order[placed++] = i;
	add_head(out, title, answer_of(sections, count));
	buf_puts(out, "<header>");
	html_element(out, "h1", str(title));
	add_banner(out, sections, order, count);
	buf_puts(out, "</header>\n<main>\n");
	for (size_t i = 0; i < count; i++) {
		const PageSection *section = &sections[order[i]];
		buf_printf(out, "<section id=\"%s\">", section->anchor);
		if (count > 1)
			html_element(out, "h2", str(section->title));
		buf_add(out, (Str){section->body.p, section->body.n});
		buf_puts(out, "</section>\n");
	}
	buf_puts(out, "</main>\n<footer>Written by json2html, of perfpipe " VERSION
	              ".</footer>\n<script>\n");
	buf_add(out, (Str){(const char *)script, sizeof script});
	buf_puts(out, "</script>\n</body>\n</html>\n");
	free(order);
}
