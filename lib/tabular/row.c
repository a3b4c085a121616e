/* A row's cells as fields. */
#include "io/quote.h"
#include "ndjson/write.h"
#include "tabular/grid.h"
#include "text/formula.h"

bool row_open_field(RowWriter *writer, Str name)
{
	size_t count = writer->written.keys.n;
	if (map_intern(&writer->written, name) < count)
		return false;
	put_name(writer->out, name);
	return true;
}

void row_set_json(RowWriter *writer, const char *name, const char *json)
{
	if (row_open_field(writer, str(name)))
		buf_puts(writer->out, json);
}

void row_set_text(RowWriter *writer, const char *name, Str text)
{
	if (row_open_field(writer, str(name)))
		quote_json(writer->out, text);
}

void row_set_derived(RowWriter *writer, Str field, double value)
{
	if (!grid_has_field(writer->grid, field) && row_open_field(writer, field))
		add_number(writer->out, value);
}

/* As "Pros" and "Cons" are, among the rows of a table that sets contenders side by side. */
static bool is_row_of_prose(const RowWriter *writer)
{
	Str first = STR("");
	bool differ = false;
	for (size_t i = 0; i < writer->grid->columns.n; i++) {
		const GridColumn *column = &writer->grid->columns.at[i];
		Str cell = row_cell(writer, column);
		if (!column->is_metric || !cell.n)
			continue;
		if (column_better(column) || !is_letter(*cell.p) || is_failure_cell(cell))
			return false;
		differ |= first.n && !str_eq(first, cell);
		first = cell;
	}
	return differ;
}

/* Whether a number in this cell would be gated. A clock speed, or "GPU support" among rows of
 * metrics, would not. */
static bool expects_result(const RowWriter *writer, const GridColumn *column)
{
	const GridColumn *metric_column = writer->grid->metric_column;
	if (metric_column && !column_better(column) && !has_digit(row_cell(writer, column)))
		return metric_better(row_cell(writer, metric_column));
	if (is_row_of_prose(writer))
		return false;
	Str label = str_trim(grid_cell(writer->grid, writer->row, writer->grid->columns.at));
	return !holds_clock_speeds(column) && !is_one_of(label, WORDS("version", "date", "commit"));
}

bool row_set_value(RowWriter *writer, const GridColumn *column)
{
	Str cell = row_cell(writer, column);
	Quantities quantities;
	Liberty liberty = grid_read_cell(writer->grid, column, cell, &quantities);
	if (liberty && (column->is_metric || liberty <= TAKEN_AS_EXACT))
		return row_set_quantities(writer, column, &quantities);
	bool was_not_run =
	    is_blank_cell(cell) ||
	    (column->is_metric &&
	     is_one_of(cell, WORDS("skip", "skipped", "unsupported", "not supported", "not run",
	                           "varies", "not tested", "unavailable", "not available")));
	bool is_word = !has_digit(cell) && !writer->grid->is_literal && expects_result(writer, column);
	bool has_failed = !was_not_run && column->is_metric && (is_word || is_failure_cell(cell));
	if (has_failed) {
		buf_separate(&writer->failures, "; ");
		buf_printf(&writer->failures, "%.*s: %.*s", STR_ARG(str_trim(column->header)),
		           STR_ARG(cell));
		warn_at(row_place(writer), "'%.*s' under '%.*s' is no number, so the row counts as failed",
		        STR_ARG(str_excerpt(cell)), STR_ARG(str_trim(column->header)));
	}
	if (was_not_run || has_failed)
		row_set_json(writer, row_usual_field(writer, column), "null");
	return was_not_run || has_failed;
}

bool row_set_unreadable(RowWriter *writer, const GridColumn *column)
{
	const Grid *grid = writer->grid;
	if (grid->status_column || !column->is_metric)
		return false;
	Str cell = row_cell(writer, column);
	if (!expects_result(writer, column) && !metric_is_known(str(column->field))) {
		row_set_text(writer, column->field, cell);
		return true;
	}
	buf_separate(&writer->doubts, " ");
	buf_printf(&writer->doubts, "%s=%.*s", column->field, STR_ARG(cell));
	alert_at(row_place(writer),
	         "'%.*s' under '%.*s' is not clearly one number, so its row fails the gate unless the "
	         "baseline has the same text",
	         STR_ARG(str_excerpt(cell)), STR_ARG(str_trim(column->header)));
	return true;
}

void row_set_name(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	Buf name = {0};
	size_t labels = 0;
	for (size_t i = 0; i < grid->columns.n; i++)
		labels += grid->columns.at[i].is_label;
	for (size_t i = 0; i < grid->columns.n && labels; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (!column->is_label || !row_cell(writer, column).n)
			continue;
		buf_separate(&name, " ");
		if (labels > 1)
			buf_printf(&name, "%s=", column->field);
		buf_add(&name, without_formula_guard(row_cell(writer, column)));
	}
	if (labels)
		row_set_text(writer, "name", buf_str(&name));
	buf_release(&name);
}

void row_add_case(const RowWriter *writer, Buf *out)
{
	const Grid *grid = writer->grid;
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (!column->in_case && (i || !grid->first_cell_rows.n || row_cell(writer, column).n))
			continue;
		Str cell = grid_carried_cell(grid, writer->row, column);
		if (!cell.n)
			continue;
		buf_separate(out, " ");
		buf_puts(out, column->field);
		buf_char(out, '=');
		if (column->is_text || !written_number(out, cell, column->mark))
			buf_add(out, without_formula_guard(cell));
	}
}
