/* Which report each kind of records gets. */
#include "report/builders.h"

void report_contents(Report *report, Contents *contents, InputKind kind)
{
	Table *table = contents->listing.table;
	if (kind == INPUT_COMPARISONS) {
		findings_read(&contents->findings, table);
		report_comparisons(report, &contents->findings);
	} else if (kind == INPUT_SAMPLES) {
		samples_read(&contents->samples, table, contents->options.metrics);
		if (contents->samples.rows.n)
			report_samples(report, &contents->samples);
	} else if (kind == INPUT_HISTORY || kind == INPUT_POINTS) {
		contents->history = shown_history_read(table, kind, contents->options);
		report_history(report, &contents->history, contents->lists_all);
	} else if (kind == INPUT_FIT) {
		report_fit(report, table);
	} else if (kind == INPUT_AGREEMENT) {
		report_agreement(report, table, &contents->findings.names, contents->findings.sides);
	}
	if (!report->groups.n && !contents->history.series.n)
		report_listing(report, &contents->listing, (ReportGroup){0});
}

void contents_release(Contents *contents)
{
	findings_release(&contents->findings);
	samples_release(&contents->samples);
	shown_history_release(&contents->history);
}
