/* The fields of a row that follow from several cells: restated values, directions and status. */
#include "io/quote.h"
#include "records/directions.h"
#include "records/restated.h"
#include "records/role.h"
#include "records/status.h"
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

static bool fails_check(const GridColumn *column, Str cell)
{
	if (is_blank_cell(cell))
		return false;
	bool is_denial = is_one_of(cell, WORDS("no", "n", "wrong", "incorrect", "mismatch", "invalid"));
	switch (column->check) {
	case CHECK_TRUTH:
		return is_denial || str_is(cell, "0") || is_failure_cell(cell) ||
		       status_parse(cell) == STATUS_FAILED;
	case CHECK_WORD:
		return is_denial || is_failure_cell(cell) || status_parse(cell) == STATUS_FAILED;
	case CHECK_EXIT_CODE:
		return !status_reports_success(cell) && !str_is(cell, "0.0");
	case CHECK_MESSAGE:
		return is_letter(*cell.p) && !is_one_of(cell, WORDS("no", "n", "false", "ok", "success"));
	default:
		return false;
	}
}

/* A solver may exit 10 and a search may find nothing, so the status is not "failed". It is a word
 * of the table's own, which fails the gate unless the baseline has it too. */
static void set_checked_status(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	Buf status = {0};
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (!column->check || !fails_check(column, row_cell(writer, column)))
			continue;
		buf_separate(&status, " ");
		buf_printf(&status, "%s=%.*s", column->field,
		           STR_ARG(str_excerpt(row_cell(writer, column))));
	}
	if (status.n)
		row_set_text(writer, "status", buf_str(&status));
	buf_release(&status);
}

void row_finish(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (grid->unit_column || grid->metric_column)
			restate_value(writer, column);
		if (column->stated && column->is_metric)
			state_direction(writer, column->field, column->stated);
	}
	/* Beside a column of that name, the null is what shows the failure. */
	if (writer->failures.n && !grid_has_field(grid, STR("status")))
		row_set_text(writer, "status", STR("failed"));
	if (writer->failures.n && !grid_has_field(grid, STR("reason")))
		row_set_text(writer, "reason", buf_str(&writer->failures));
	if (grid->has_checks)
		set_checked_status(writer);
	if (writer->directions.n && !grid_has_field(grid, STR("directions")) &&
	    row_open_field(writer, STR("directions")))
		buf_printf(writer->out, "{%s}", buf_str(&writer->directions).p);
	buf_release(&writer->failures);
	buf_release(&writer->directions);
	map_release(&writer->written);
}
