#include "report/report.h"

#include <math.h>

void report_add_column(Report *report, ReportColumn column)
{
	PUSH(report->columns, column);
}

void group_cell(const ReportGroup *group, size_t place, const ReportColumn *column,
                ReportCell *cell)
{
	*cell = (ReportCell){.text = {cell->text.p, 0, cell->text.capacity}, .value = NAN};
	column->fill(cell, (CellPlace){group->source, group_row(group, place), column->which});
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
		if (pools_routine && group->prominence == GROUP_ROUTINE) {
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
	buf_release(&report->headline);
	buf_release(&report->context);
}
