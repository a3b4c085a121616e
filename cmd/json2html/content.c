/* The report and the charts that go into a section. */
#include "html.h"
#include "report/builders.h"
#include "report/figure.h"

/* With more comparisons than this, the table of all their fields is left out. */
enum { MOST_RECORDS_IN_FULL = 1000, WIDE_CHART = 920, PHONE_CHART = 368 };

/* At the widths of a desk and of a phone. */
static void add_chart(Buf *out, const PageSection *section, const char *name, DrawChart *draw,
                      const Contents *contents)
{
	const double widths[] = {WIDE_CHART, PHONE_CHART};
	const char *const classes[] = {"wide", "narrow"};
	buf_puts(out, "<figure");
	html_id(out, anchor_for(section->title, str(name)));
	buf_char(out, '>');
	for (size_t i = 0; i < COUNT(widths); i++) {
		Canvas canvas = {.width = widths[i]};
		draw(&canvas, contents);
		buf_printf(out, "<div class=\"%s\">", classes[i]);
		canvas_finish(&canvas, out, false);
		buf_puts(out, "</div>");
	}
	buf_puts(out, "</figure>\n");
}

void add_contents(PageSection *section, Table *input, InputKind kind, const PageSettings *settings)
{
	Contents contents = {.listing = {input, USUAL_DIGITS, .surveyed = MOST_TABLE_ROWS},
	                     .findings = findings_start(settings->sides),
	                     .options = {settings->metrics, settings->recent, section->title}};
	const Findings *all = &contents.findings;
	report_contents(&section->report, &contents, kind == INPUT_MIXED ? INPUT_COMPARISONS : kind);
	section->withholds_pass = !section->report.answer && all->gate.judged;
	if (all->rows.n && input->rows <= MOST_RECORDS_IN_FULL)
		report_listing(&section->report, &contents.listing,
		               (ReportGroup){.heading = "Records in full", .prominence = GROUP_ROUTINE});
	Buf charts = {0};
	if (all->with_ratio && all->is_correlation)
		add_chart(&charts, section, "scatter", draw_scatter, &contents);
	else if (all->with_ratio)
		add_chart(&charts, section, "changes", draw_changes, &contents);
	if (all->with_ratio > (all->is_correlation ? 1 : MOST_CHANGE_ROWS))
		add_chart(&charts, section, "scurve", draw_scurve, &contents);
	if (contents.samples.rows.n)
		add_chart(&charts, section, "samples", draw_samples, &contents);
	add_report(section, settings, buf_str(&charts));
	if (contents.history.series.n)
		add_dashboard(section, &contents.history, settings);
	buf_release(&charts);
	contents_release(&contents);
}
