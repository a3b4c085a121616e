/* Samples: a chart of the first metric, and a summary of every one. */
#include <math.h>

#include "html.h"
#include "report/figure.h"
#include "stats/summary.h"
#include "units/display.h"

static void samples_chart(Buf *out, const void *samples, const ChartStyle *style)
{
	draw_samples(out, samples, style);
}

static void add_count_cell(Buf *out, const char *classes, size_t count)
{
	html_number_cell(out, classes, (double)count, str(count_text(count)));
}

static void add_statistics(Buf *out, Str metric, const Doubles *values)
{
	size_t n = values->n;
	double figures[] = {n ? quantile_of_sorted(values->at, n, 0.5) : NAN,
	                    n ? mean_of(values->at, n) : NAN, n ? sd_of(values->at, n) : NAN,
	                    n ? values->at[0] : NAN, n ? LAST(*values) : NAN};
	Buf text = {0};
	for (size_t i = 0; i < COUNT(figures); i++) {
		text.n = 0;
		if (!isnan(figures[i]))
			display_value(&text, metric, figures[i]);
		html_number_cell(out, "", figures[i], buf_str(&text));
	}
	buf_release(&text);
}

static void add_summary(Buf *out, const SampleSets *samples, size_t failed, size_t skipped)
{
	bool has_names = samples->subjects.labels.at[0].filled > 0,
	     has_arms = samples_have_arms(samples);
	html_begin_table(out);
	if (has_names)
		html_heading(out, "Name", false);
	if (has_arms)
		html_heading(out, "Arm", false);
	html_heading(out, "Metric", false);
	for (Words title = WORDS("Median", "Mean", "SD", "Min", "Max", "Samples"); *title; title++)
		html_heading(out, *title, true);
	if (failed)
		html_heading(out, "Failed", true);
	if (skipped)
		html_heading(out, "Skipped", true);
	for (size_t row = 0; row < rows_in_table(samples->distributions.n); row++) {
		const Distribution *distribution = &samples->distributions.at[row];
		const SampleSet *set = &samples->sets.at[distribution->set];
		Str metric = samples->metrics.keys.at[distribution->metric];
		html_next_row(out, row);
		if (has_names)
			html_name_cell(out, "name", str(row_name_own(&samples->subjects, set->subject)));
		if (has_arms)
			html_name_cell(out, "name", samples->arms.keys.at[set->arm]);
		html_cell(out, "soft", metric);
		add_statistics(out, metric, &distribution->values);
		add_count_cell(out, "", distribution->values.n);
		if (failed)
			add_count_cell(out, set->failed ? "bad" : "", set->failed);
		if (skipped)
			add_count_cell(out, "", set->skipped);
	}
	html_end_table(out, samples->distributions.n);
}

void add_samples(PageSection *section, Table *input, const PageSettings *settings)
{
	SampleSets samples = samples_gather(input, settings->metrics);
	size_t n = input->rows, failed = 0, skipped = 0, unclear = 0, impossible = 0;
	for (size_t i = 0; i < samples.sets.n; i++) {
		failed += samples.sets.at[i].failed;
		unclear += samples.sets.at[i].unclear;
		skipped += samples.sets.at[i].skipped;
	}
	for (size_t i = 0; i < samples.distributions.n; i++)
		impossible += samples.distributions.at[i].impossible;
	buf_printf(&section->report.headline, "%s sample%s", count_text(n), plural(n));
	if (failed)
		buf_printf(&section->report.headline, ", of which %s failed", count_text(failed));
	if (unclear)
		buf_printf(&section->report.headline, "; %s of unclear status", count_text(unclear));
	if (impossible)
		buf_printf(&section->report.headline, "; %s impossible value%s left out",
		           count_text(impossible), plural(impossible));
	if (failed || unclear || impossible)
		section->report.tone = TONE_DOUBTFUL;
	if (samples.metrics.keys.n) {
		html_chart(&section->body, samples_chart, &samples, settings);
		html_begin_fold(&section->body, "Summary", samples.distributions.n, "", true);
		add_summary(&section->body, &samples, failed, skipped);
		html_end_fold(&section->body);
	} else {
		add_records(&section->body, input, settings);
	}
	samples_release(&samples);
}
