/* The fields of a row that follow from several cells: restated values, directions and status. */
#include "base/date.h"
#include "io/quote.h"
#include "records/directions.h"
#include "records/restated.h"
#include "records/role.h"
#include "tabular/grid.h"
#include "units/grammar.h"

static void state_direction(RowWriter *writer, const char *field, Better better)
{
	buf_separate(&writer->directions, ",");
	quote_json(&writer->directions, str(field));
	buf_printf(&writer->directions, ":\"%s\"", better_word(better));
}

/* Whether the header leaves the kind of its numbers to the row. */
static bool takes_kind_from_row(Str field, Str unit)
{
	TermKind kind = term_of(field).kind;
	bool is_statistic = kind == TERM_CENTRE || kind == TERM_EXTREME || kind == TERM_SPREAD ||
	                    (*field.p == 'p' && kind == TERM_FILLER);
	bool is_time = meaning_of(field)->dimension == DIMENSION_TIME && !meaning_of(field)->has_unit &&
	               metric_from_unit(STR(""), unit).better == BETTER_LOWER;
	return is_value_column(field) || is_statistic || is_time;
}

static void restate_value(RowWriter *writer, const GridColumn *column)
{
	const Grid *grid = writer->grid;
	Str field = str(column->field), cell = row_cell(writer, column);
	Str unit = grid->unit_column ? row_cell(writer, grid->unit_column) : STR("");
	Str label = grid->metric_column ? row_cell(writer, grid->metric_column) : STR("");
	if (column->in_case || !(column->is_contender || takes_kind_from_row(field, unit)))
		return;
	if (is_failure_cell(cell) && !column->is_metric) {
		buf_separate(&writer->failures, "; ");
		buf_add(&writer->failures, cell);
	}
	Quantity quantity;
	if (!quantity_parse(&quantity, cell, column->mark) || unit_is_set(&quantity.unit))
		return;
	StatedMetric metric = restated_metric(field, label, unit);
	if (!reserved_role(str(metric.field)))
		row_set_derived(writer, str(metric.field), unit_scale_apply(metric.scale, quantity.value));
	if (metric.better && metric_better(field) && metric.better != metric_better(field) &&
	    !column->stated)
		state_direction(writer, column->field, metric.better);
}

static void restate_by_caption(RowWriter *writer, const GridColumn *column)
{
	Quantities found;
	if (grid_read_cell(writer->grid, column, row_cell(writer, column), &found) &&
	    !unit_is_set(&found.at->unit))
		row_set_derived(writer, str(column->captioned.field),
		                unit_scale_apply(column->captioned.scale, found.at->value));
}

/* A history's columns go under the names that benchlog and steptest know. */
static void set_context(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	double seconds;
	if (grid->commit_column && !grid_has_field(grid, STR("commit")) &&
	    !is_blank_cell(row_cell(writer, grid->commit_column)))
		row_set_text(writer, "commit", row_cell(writer, grid->commit_column));
	if (grid->date_column && !grid_has_field(grid, STR("date")) &&
	    date_parse(row_cell(writer, grid->date_column), &seconds))
		row_set_text(writer, "date", row_cell(writer, grid->date_column));
}

static void set_verbatim(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	Buf names = {0};
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->is_verbatim || column->captioned.field) {
			buf_separate(&names, ",");
			quote_json(&names, str(column->field));
		}
	}
	if (names.n && !grid_has_field(grid, STR("verbatim")) &&
	    row_open_field(writer, STR("verbatim")))
		buf_printf(writer->out, "[%s]", buf_str(&names).p);
	buf_release(&names);
}

void row_finish(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (grid->unit_column || grid->metric_column)
			restate_value(writer, column);
		if (column->captioned.field)
			restate_by_caption(writer, column);
		else if (column->stated && column->is_metric)
			state_direction(writer, column->field, column->stated);
		else if (column->has_misleading_name)
			state_direction(writer, column->field, BETTER_EQUAL);
	}
	/* Beside a column of that name, the null is what shows the failure. */
	if (writer->failures.n && !grid->status_column)
		row_set_text(writer, "status", STR("failed"));
	if (writer->doubts.n)
		row_set_text(writer, "status", buf_str(&writer->doubts));
	if (writer->failures.n && !grid_has_field(grid, STR("reason")))
		row_set_text(writer, "reason", buf_str(&writer->failures));
	if (writer->directions.n && !grid_has_field(grid, STR("directions")) &&
	    row_open_field(writer, STR("directions")))
		buf_printf(writer->out, "{%s}", buf_str(&writer->directions).p);
	set_verbatim(writer);
	set_context(writer);
	buf_release(&writer->failures);
	buf_release(&writer->doubts);
	buf_release(&writer->directions);
	map_release(&writer->written);
}
