#include "report/report.h"

#include <math.h>

#include "report/figure.h"

void report_add_column(Report *report, ReportColumn column)
{
	PUSH(report->columns, column);
}

static void label_cell(ReportCell *cell, CellPlace at)
{
	const Label *label = &at.names->labels.at[at.which];
	bool is_commit = strcmp(label->field.name, "commit") == 0;
	buf_add(&cell->text, is_commit ? label_value(label, at.row) : label_shown(label, at.row));
}

LabelSet report_add_name_columns(Report *report, const RowNames *names, LabelSet except,
                                 const char *fallback)
{
	LabelSet shown = varying_labels(names) & ~except;
	if (names->labels.at[0].filled)
		shown |= labels_of(names, WORDS("name")) & ~except;
	if (!shown && !report->columns.n)
		shown = labels_of(names, WORDS(fallback));
	for (size_t i = 0; i < names->labels.n; i++) {
		const Label *label = &names->labels.at[i];
		if (!(shown & (1U << i)))
			continue;
		ColumnKind kind = report->columns.n ? COLUMN_LABEL : COLUMN_NAME;
		if (strcmp(label->field.name, "commit") == 0)
			kind = COLUMN_COMMIT;
		report_add_column(report,
		                  (ReportColumn){label_title(label), kind, NEED_UTMOST, label_cell, i});
	}
	return ~(shown | except);
}

void report_add_cautions(Report *report, const Cautions *cautions)
{
	for (size_t i = 0; i < cautions->keys.n; i++) {
		if (!map_add(&report->known_cautions, cautions->keys.at[i]))
			continue;
		Buf text = {0};
		unescape_json(&text, json_bare(cautions->keys.at[i]));
		PUSH(report->cautions, keep_text(&text));
	}
}

void group_cell(const ReportGroup *group, size_t place, const ReportColumn *column,
                ReportCell *cell)
{
	*cell = (ReportCell){.text = {cell->text.p, 0, cell->text.capacity}, .value = NAN};
	column->fill(cell,
	             (CellPlace){group->source, group_row(group, place), column->which, group->names});
}

static bool is_empty(const ReportGroup *group, const ReportColumn *column)
{
	ReportCell cell = {0};
	for (size_t i = 0; i < group->count && !cell.text.n && !cell.picture; i++)
		group_cell(group, i, column, &cell);
	bool empty = !cell.text.n && !cell.picture;
	buf_release(&cell.text);
	return empty;
}

void report_add_group(Report *report, ReportGroup group)
{
	if (!group.count)
		return;
	group.end_column = report->columns.n;
	if (report->groups.n) {
		const ReportGroup *last = &LAST(report->groups);
		bool shares = last->end_column == group.end_column;
		group.first_column = shares ? last->first_column : last->end_column;
	}
	for (size_t i = group.first_column; i < group.end_column; i++)
		if (group.is_listing || !is_empty(&group, &report->columns.at[i]))
			PUSH(group.columns, i);
	PUSH(report->groups, group);
}

void report_add_counts(Buf *out, const Report *report, bool pools_routine)
{
	const char *separator = "";
	size_t pooled = 0;
	for (size_t i = 0; i < report->groups.n; i++) {
		const ReportGroup *group = &report->groups.at[i];
		if (pools_routine && group->prominence == GROUP_ROUTINE && group->tone == TONE_PLAIN) {
			pooled += group->count;
		} else if (group->counted_as) {
			buf_printf(out, "%s%zu %s", separator, group->count, group->counted_as);
			separator = ", ";
		}
	}
	if (pooled)
		buf_printf(out, "%s%zu passed", separator, pooled);
}

void report_release(Report *report)
{
	for (size_t i = 0; i < report->groups.n; i++)
		free(report->groups.at[i].columns.at);
	free(report->groups.at);
	free(report->columns.at);
	free(report->details.at);
	free(report->cautions.at);
	free(report->snippet.at);
	map_release(&report->known_cautions);
	buf_release(&report->headline);
	buf_release(&report->context);
}
