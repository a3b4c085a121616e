/* Results over time: a sparkline for each series, with its steps under it. */
#include <math.h>

#include "chart/trace.h"
#include "report/figure.h"
#include "views.h"

typedef struct {
	Traces traces;
	Doubles *values; /* of each trace, without its gaps */
} Sparklines;

enum { LATEST, LEAST, MOST };

static void name_cell(ReportCell *cell, CellPlace at)
{
	const RowNames *names = &((const Sparklines *)at.source)->traces.names;
	buf_puts(&cell->text, row_name_own(names, at.row));
}

static void sparkline_cell(ReportCell *cell, CellPlace at)
{
	cell->picture = PICTURE_SPARKLINE;
	cell->values = ((const Sparklines *)at.source)->values[at.row];
}

static void value_cell(ReportCell *cell, CellPlace at)
{
	const Sparklines *all = at.source;
	Doubles values = all->values[at.row];
	cell->value = values.n ? LAST(values) : NAN;
	for (size_t i = 0; at.which != LATEST && i < values.n; i++)
		cell->value = (at.which == LEAST ? fmin : fmax)(cell->value, values.at[i]);
	add_figure(&cell->text, str(all->traces.traces.at[at.row].metric), cell->value,
	           at.which == LATEST ? USUAL_DIGITS : GLANCE_DIGITS);
}

static void count_cell(ReportCell *cell, CellPlace at)
{
	buf_printf(&cell->text, "%zu", ((const Sparklines *)at.source)->values[at.row].n);
}

static void steps_cell(ReportCell *cell, CellPlace at)
{
	static const char *const turns[] = {
	    [TURN_WORSE] = ", worse", [TURN_BETTER] = ", better", [TURN_NEUTRAL] = ""};
	const Traces *traces = &((const Sparklines *)at.source)->traces;
	const Trace *trace = &traces->traces.at[at.row];
	Str metric = str(trace->metric);
	for (size_t i = 0; i < trace->steps.n; i++) {
		const TraceStep *step = &trace->steps.at[i];
		const char *place =
		    revision_name(&traces->revisions.at[trace->points.at[step->first].revision]);
		buf_separate(&cell->text, "; ");
		buf_printf(&cell->text, "%s %s %s: %s to %s%s", turn_text(step->before, step->after),
		           step->last > step->first ? "gradually from" : "at",
		           *place ? place : keepf("point %zu", step->first),
		           quantity_text(metric, step->before), quantity_text(metric, step->after),
		           turns[turn_of(trace->better, step->before, step->after)]);
	}
}

static void trouble_cell(ReportCell *cell, CellPlace at)
{
	cell->tone = TONE_BAD;
	buf_puts(&cell->text,
	         trace_trouble(&((const Sparklines *)at.source)->traces.traces.at[at.row]));
}

static const ReportColumn columns[] = {
    {"Series", COLUMN_NAME, NEED_UTMOST, name_cell, 0},
    {"Oldest first", COLUMN_PICTURE, NEED_UTMOST, sparkline_cell, 0},
    {"Latest", COLUMN_ANSWER, NEED_UTMOST, value_cell, LATEST},
    {"Min", COLUMN_NUMBER, NEED_LOW, value_cell, LEAST},
    {"Max", COLUMN_NUMBER, NEED_LOW, value_cell, MOST},
    {"n", COLUMN_NUMBER, NEED_MIDDLE, count_cell, 0},
    {"Steps", COLUMN_REMARK, NEED_UTMOST, steps_cell, 0},
    {"Trouble", COLUMN_REMARK, NEED_UTMOST, trouble_cell, 0},
};

bool show_history(Table *table, InputKind kind, Strings metrics)
{
	Sparklines all = {traces_gather(table, kind, metrics), NULL};
	size_t n = all.traces.traces.n;
	all.values = xcalloc(n, sizeof *all.values);
	for (size_t i = 0; i < n; i++) {
		const Trace *trace = &all.traces.traces.at[i];
		for (size_t point = 0; point < trace->points.n; point++)
			if (!isnan(trace->points.at[point].value))
				PUSH(all.values[i], trace->points.at[point].value);
	}
	Report report = {0};
	buf_puts(&report.context, row_names_shared(&all.traces.names));
	for (size_t i = 0; i < COUNT(columns); i++)
		report_add_column(&report, columns[i]);
	report_add_group(&report, (ReportGroup){.source = &all, .count = n});
	write_report(&report, true);
	report_release(&report);
	for (size_t i = 0; i < n; i++)
		free(all.values[i].at);
	free(all.values);
	traces_release(&all.traces);
	return n > 0;
}
