/* The table of samples: each arm's mean, spread, range and histogram, best first. */
#include <math.h>

#include "report/builders.h"
#include "report/figure.h"

enum { SPREAD_DIGITS = 2 };

static const Distribution *row_at(CellPlace at)
{
	return &((const Samples *)at.source)->rows.at[at.row];
}

static Str metric_at(CellPlace at)
{
	return sample_metric(at.source, row_at(at));
}

static void mean_cell(ReportCell *cell, CellPlace at)
{
	cell->value = row_at(at)->mean;
	add_figure(&cell->text, metric_at(at), cell->value, USUAL_DIGITS);
}

static void deviation_cell(ReportCell *cell, CellPlace at)
{
	const Distribution *row = row_at(at);
	cell->value = row->values.n > 1 ? sd_of(row->values.at, row->values.n) : NAN;
	add_figure_beside(&cell->text, metric_at(at), cell->value, row->mean, SPREAD_DIGITS);
}

/* `which` is in percent. */
static void percentile_cell(ReportCell *cell, CellPlace at)
{
	Doubles values = row_at(at)->values;
	if (values.n > 1)
		cell->value = quantile_of_sorted(values.at, values.n, (double)at.which / 100);
	add_figure(&cell->text, metric_at(at), cell->value, USUAL_DIGITS);
}

static void histogram_cell(ReportCell *cell, CellPlace at)
{
	cell->values = row_at(at)->values;
	cell->picture = cell->values.n > 1 ? PICTURE_HISTOGRAM : PICTURE_NONE;
}

static void count_cell(ReportCell *cell, CellPlace at)
{
	cell->value = (double)row_at(at)->values.n;
	buf_printf(&cell->text, "%zu", row_at(at)->values.n);
}

static void ratio_cell(ReportCell *cell, CellPlace at)
{
	const Distribution *row = row_at(at);
	cell->value = row->is_best ? 1 : row->ratio;
	cell->tone = row->is_best ? TONE_GOOD : TONE_PLAIN;
	buf_puts(&cell->text, row->is_best ? "best" : "");
	add_ratio(&cell->text, row->ratio);
}

static void losses_cell(ReportCell *cell, CellPlace at)
{
	const Samples *samples = at.source;
	const Subject *runs = &samples->all.subjects.at[row_at(at)->subject];
	add_sample_losses(&cell->text, samples, row_at(at));
	if (cell->text.n && !status_reports_success(json_bare(runs->status))) {
		buf_puts(&cell->text, ": ");
		unescape_json(&cell->text, json_bare(runs->reason.n ? runs->reason : runs->status));
	}
	cell->tone = runs->failed || runs->unclear ? TONE_BAD : TONE_DOUBTFUL;
}

static const ReportColumn columns[] = {
    {"Mean", COLUMN_ANSWER, NEED_UTMOST, mean_cell, 0},
    {"SD", COLUMN_NUMBER, NEED_UTMOST, deviation_cell, 0},
    {"Median", COLUMN_NUMBER, NEED_LOW, percentile_cell, 50},
    {"Min", COLUMN_NUMBER, NEED_HIGH, percentile_cell, 0},
    {"", COLUMN_PICTURE, NEED_MIDDLE, histogram_cell, 0},
    {"Max", COLUMN_NUMBER, NEED_HIGH, percentile_cell, 100},
    {"n", COLUMN_NUMBER, NEED_HIGH, count_cell, 0},
    {"Ratio", COLUMN_NUMBER, NEED_UTMOST, ratio_cell, 0},
    {"Remark", COLUMN_REMARK, NEED_UTMOST, losses_cell, 0},
};

static const char *count_samples(Report *report, const Samples *samples)
{
	size_t all = 0, failed = 0, unclear = 0, impossible = 0;
	for (size_t i = 0; i < samples->all.subjects.n; i++) {
		const Subject *runs = &samples->all.subjects.at[i];
		all += subject_records(runs);
		failed += runs->failed;
		unclear += runs->unclear;
		report_add_cautions(report, &runs->cautions);
	}
	for (size_t i = 0; i < samples->rows.n; i++)
		impossible += samples->rows.at[i].impossible;
	Buf text = {0};
	buf_printf(&text, "%zu sample%s", all, plural(all));
	if (failed)
		buf_printf(&text, ", of which %zu failed", failed);
	if (unclear)
		buf_printf(&text, "; %zu of unclear status", unclear);
	if (impossible)
		buf_printf(&text, "; %zu impossible value%s left out", impossible, plural(impossible));
	if (failed || unclear || impossible)
		report->tone = TONE_DOUBTFUL;
	return buf_keep(&text);
}

/* Where the first metric has one ranking, its best is the answer. */
static void set_answer(Report *report, const Samples *samples, size_t first_metric_rows)
{
	const Distribution *best = samples->rows.at;
	const char *counts = count_samples(report, samples);
	if (best->is_best && best->ranking == best[first_metric_rows - 1].ranking) {
		Str metric = sample_metric(samples, best);
		buf_printf(&report->headline, "Best mean %s: %s, at %s", metric_title(metric),
		           row_name(&samples->names, 0,
		                    varying_labels(&samples->names) &
		                        ~labels_of(&samples->names, WORDS("metric"))),
		           quantity_text(metric, best->mean));
		PUSH(report->details, counts);
	} else {
		buf_puts(&report->headline, counts);
	}
}

void report_samples(Report *report, const Samples *samples)
{
	const Distribution *rows = samples->rows.at;
	LabelSet shared = report_add_name_columns(report, &samples->names,
	                                          labels_of(&samples->names, WORDS("metric")), "arm");
	buf_puts(&report->context, row_names_shared_of(&samples->names, shared));
	for (size_t i = 0; i < COUNT(columns); i++)
		report_add_column(report, columns[i]);
	for (size_t first = 0, end = 0; first < samples->rows.n; first = end) {
		for (; end < samples->rows.n && rows[end].metric == rows[first].metric; end++)
			if (rows[end].is_best)
				report->footnote = "Ratios are of means, to the best. abtest tells which are real.";
		if (!first)
			set_answer(report, samples, end);
		bool is_named = samples->all.metrics.wanted.n > 0;
		report_add_group(
		    report, (ReportGroup){.heading = keep(sample_metric(samples, &rows[first])),
		                          .prominence = first && !is_named ? GROUP_ROUTINE : GROUP_USUAL,
		                          .source = samples,
		                          .names = &samples->names,
		                          .first = first,
		                          .count = end - first});
	}
}
