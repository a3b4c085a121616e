/* Judged records as a report for a pull request: the verdict, then what matters most. */
#include <math.h>

#include "base/number.h"
#include "page.h"
#include "report/figure.h"

/* A full bar is at least 10%, so that a small change looks small. */
enum { BAR_LENGTH = 10, LEAST_FULL_BAR_PCT = 10 };

/* The columns that a topic's table has besides the labels, the metric and the values. */
typedef struct {
	bool bar, hidden, remark;
} Extras;

static void add_paragraph(Page *page, Buf *out, const char *opening, Str text, const char *ending)
{
	if (!text.n)
		return;
	buf_printf(out, "\n%s", opening);
	add_escaped(out, text);
	buf_printf(out, "%s\n", ending);
	page->scratch.n = 0;
}

static void add_headline(Page *page, const Findings *report)
{
	buf_separate(&page->lead, "\n");
	buf_printf(&page->lead, "**%s**: ", findings_answer(report));
	findings_add_counts(&page->lead, report);
	buf_puts(&page->lead, ".\n");

	findings_add_context(&page->scratch, report);
	findings_add_shared_limit(&page->scratch, report);
	add_paragraph(page, &page->aside, "In every row: ", buf_str(&page->scratch), ".");
	findings_add_caution(&page->scratch, report);
	add_paragraph(page, &page->aside, "**Caution**: ", buf_str(&page->scratch), ".");
}

static Extras extras_of(const Findings *report, Topic topic)
{
	Extras extras = {0};
	for (size_t i = 0; i < report->topics[topic].n; i++) {
		const Finding *finding = &report->findings.at[report->topics[topic].at[i]];
		extras.bar |= topic < TOPIC_EXCUSED && !isnan(finding->change_pct);
		extras.hidden |= topic == TOPIC_NO_CHANGE_SHOWN && !isnan(finding->judgement.hidden_pct);
		extras.remark |= finding->aside.n && (finding->needs_aside || !topic_is_routine(topic));
	}
	return extras;
}

static Section *open_topic(Page *page, const Findings *report, Topic topic)
{
	size_t count = report->topics[topic].n;
	const char *kind = topic_counted_as(topic, count);
	if (!topic_is_routine(topic))
		return page_add_section(page, keepf("### %s\n\n", topic_heading(topic)), "", kind);
	Buf note = {0};
	findings_add_topic_note(&note, report, topic);
	const char *gap = note.n ? ". " : "";
	return page_add_section(
	    page,
	    keepf("<details>\n<summary>%zu %s%s%s</summary>\n\n", count, kind, gap, buf_keep(&note)),
	    "\n</details>\n", kind);
}

static void add_columns(Section *section, const Findings *report, Extras extras)
{
	for (size_t i = 0; i < report->columns.n; i++)
		section_add_column(section, str(report->columns.at[i]->title));
	for (Words title = WORDS("Metric", "Baseline", "Candidate", "Change"); *title; title++)
		section_add_column(section, str(*title));
	if (extras.bar)
		section_add_column(section, STR(""));
	if (report->limits_differ)
		section_add_column(section, STR("Limit"));
	if (report->has_intervals)
		section_add_column(section, STR("95% interval"));
	if (extras.hidden)
		section_add_column(section, STR("Could hide"));
	if (report->has_p)
		section_add_column(section, report->has_corrected_p ? STR("Corrected p") : STR("p"));
	if (extras.remark)
		section_add_column(section, STR("Reason"));
}

static void add_text_cell(Page *page, Section *section, Str text)
{
	add_escaped(&page->cell, text);
	section_add_cell(page, section, true);
}

/* Takes the text in page->scratch, and empties it. */
static void end_figure_cell(Page *page, Section *section)
{
	add_escaped(&page->cell, buf_str(&page->scratch));
	page->scratch.n = 0;
	section_add_cell(page, section, false);
}

static void add_change_cell(Page *page, Section *section, double change)
{
	if (isfinite(change) && page->digits)
		number_format_change(&page->cell, change);
	else if (isfinite(change))
		number_format(&page->cell, change);
	section_add_cell(page, section, false);
}

static void add_bar_cell(Page *page, Section *section, double change, double largest)
{
	double share = isfinite(change) ? fabs(change) / fmax(largest, LEAST_FULL_BAR_PCT) : 0;
	for (int length = (int)ceil(share * BAR_LENGTH); length > 0; length--)
		buf_puts(&page->cell, "█");
	section_add_cell(page, section, true);
}

static void add_row(Page *page, Section *section, const Findings *report, size_t number,
                    Extras extras)
{
	const Finding *finding = &report->findings.at[number];
	for (size_t i = 0; i < report->columns.n; i++)
		add_text_cell(page, section, old_label_of(report->columns.at[i], number));
	add_text_cell(page, section, finding->metric);
	page->scratch.n = 0;
	for (Side side = BASELINE; side < SIDES; side++) {
		findings_add_value(&page->scratch, report, finding, side, page->digits);
		end_figure_cell(page, section);
	}
	add_change_cell(page, section, finding->change_pct);
	if (extras.bar)
		add_bar_cell(page, section, finding->change_pct, report->largest_change);
	if (report->limits_differ) {
		finding_add_limit(&page->scratch, finding);
		end_figure_cell(page, section);
	}
	if (report->has_intervals) {
		finding_add_interval(&page->cell, finding);
		section_add_cell(page, section, false);
	}
	double hidden = finding->judgement.hidden_pct;
	if (extras.hidden)
		add_change_cell(page, section, finding_harm(finding, hidden) > 0 ? hidden : NAN);
	if (report->has_p) {
		add_p_value(&page->cell, finding->p, page->digits);
		section_add_cell(page, section, false);
	}
	if (extras.remark)
		add_text_cell(page, section, finding->aside);
}

void build_report(Page *page, const Findings *report)
{
	add_headline(page, report);
	for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
		Extras extras = extras_of(report, topic);
		Section *section = open_topic(page, report, topic);
		add_columns(section, report, extras);
		for (size_t i = 0; i < report->topics[topic].n; i++)
			add_row(page, section, report, report->topics[topic].at[i], extras);
	}
}
