/* The report and the charts that go into a section. */
#include "html.h"
#include "report/builders.h"
#include "report/figure.h"

/* With more comparisons than this, the table of all their fields is left out. */
enum { MOST_RECORDS_IN_FULL = 1000, WIDE_CHART = 920, PHONE_CHART = 368 };

/* One chart, at the widths of a desk and of a phone. Of the two drawers, one is given. */
typedef struct {
	const char *name;
	void (*of_findings)(Buf *out, const Findings *all, const ChartStyle *style);
	const Findings *findings;
	const Samples *samples;
} Chart;

static void add_chart(Buf *out, const PageSection *section, Chart chart)
{
	const double widths[] = {WIDE_CHART, PHONE_CHART};
	const char *const classes[] = {"wide", "narrow"};
	buf_puts(out, "<figure");
	html_id(out, anchor_for(section->title, str(chart.name)));
	buf_char(out, '>');
	for (size_t i = 0; i < COUNT(widths); i++) {
		buf_printf(out, "<div class=\"%s\">", classes[i]);
		if (chart.findings)
			chart.of_findings(out, chart.findings, &(ChartStyle){.width = widths[i]});
		else
			draw_samples(out, chart.samples, &(ChartStyle){.width = widths[i]});
		buf_puts(out, "</div>");
	}
	buf_puts(out, "</figure>\n");
}

static Listing listing_of(Table *input)
{
	return (Listing){.table = input, .digits = USUAL_DIGITS, .surveyed = MOST_TABLE_ROWS};
}

void add_comparisons(PageSection *section, Table *input, const PageSettings *settings)
{
	Findings all = findings_start(settings->sides);
	findings_read(&all, input);
	report_comparisons(&section->report, &all);
	section->withholds_pass = !section->report.answer && all.gate.judged;
	Listing listing = listing_of(input);
	if (input->rows <= MOST_RECORDS_IN_FULL)
		report_listing(&section->report, &listing,
		               (ReportGroup){.heading = "Records in full", .prominence = GROUP_ROUTINE});
	Buf charts = {0};
	if (all.with_ratio && all.is_correlation)
		add_chart(&charts, section, (Chart){"scatter", draw_scatter, &all, NULL});
	else if (all.with_ratio)
		add_chart(&charts, section, (Chart){"changes", draw_changes, &all, NULL});
	if (all.with_ratio > (all.is_correlation ? 1 : MOST_CHANGE_ROWS))
		add_chart(&charts, section, (Chart){"scurve", draw_scurve, &all, NULL});
	add_report(section, settings, buf_str(&charts));
	buf_release(&charts);
	findings_release(&all);
}

void add_samples(PageSection *section, Table *input, const PageSettings *settings)
{
	Samples samples;
	Buf chart = {0};
	samples_read(&samples, input, settings->metrics);
	if (samples.rows.n) {
		report_samples(&section->report, &samples);
		add_chart(&chart, section, (Chart){.name = "samples", .samples = &samples});
		add_report(section, settings, buf_str(&chart));
	} else {
		add_other(section, input, INPUT_TABLE, settings);
	}
	buf_release(&chart);
	samples_release(&samples);
}

void add_other(PageSection *section, Table *input, InputKind kind, const PageSettings *settings)
{
	Listing listing = listing_of(input);
	if (kind == INPUT_AGREEMENT)
		report_agreement(&section->report, input, findings_start(settings->sides).sides);
	if (kind == INPUT_FIT)
		report_fit(&section->report, input);
	else
		report_listing(&section->report, &listing, (ReportGroup){0});
	add_report(section, settings, STR(""));
}
