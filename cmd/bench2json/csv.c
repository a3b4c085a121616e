/* Any CSV or TSV with a header. */
#include "arms.h"
#include "format.h"
#include "io/quote.h"
#include "tabular/grid.h"
#include "text/formula.h"

static bool recognise(Input *input)
{
	return sheet_of(input) && sheet_is_convincing(&input->sheet);
}

static Caption caption_of(const Sheet *sheet)
{
	Caption caption = {0};
	for (size_t i = 0; i < sheet->title_cells; i++)
		caption = caption_join(caption, caption_read(str_trim(sheet->cells.at[i])));
	return caption;
}

static Grid grid_of(Sheet *sheet, int decimal)
{
	Grid grid = {.file = sheet->path, .caption = caption_of(sheet)};
	sheet_check_rows(sheet);
	for (size_t i = 0; i < sheet->rows.n; i++) {
		SheetRow row = sheet->rows.at[i];
		PUSH(grid.rows, (GridRow){sheet->cells.at + row.first_cell, row.cell_count, row.line});
	}
	GridRow units = take_unit_row(&grid);
	if (units.cell_count)
		memmove(sheet->rows.at, sheet->rows.at + 1, --sheet->rows.n * sizeof *sheet->rows.at);
	sheet_settle_marks(sheet, decimal);
	for (size_t i = 0; i < sheet->columns.n; i++) {
		const SheetColumn *own = &sheet->columns.at[i];
		GridColumn column = plain_column(
		    i < units.cell_count ? header_with_unit(own->header, units.cells[i]) : own->header);
		/* The sheet has numbered the headers that are empty or alike. */
		if (strcmp(own->field, field_name_of(own->header)) != 0 || !*column.field ||
		    (strcmp(own->field, column.field) != 0 && sheet_column(sheet, column.field)))
			column = (GridColumn){.header = own->header,
			                      .field = own->field,
			                      .stem = own->field,
			                      .is_metric = metric_better(str(own->field))};
		column.mark = own->mark;
		column.is_text = own->is_text;
		PUSH(grid.columns, column);
	}
	grid_survey(&grid);
	grid_find_name(&grid);
	grid_carry_first_column(&grid);
	grid_apply_caption(&grid);
	grid_find_case(&grid);
	grid_report_liberties(&grid);
	return grid;
}

/* Whether the cells are read as quantities, and not just typed as numbers, truth values or text. */
static bool holds_quantities(const GridColumn *column)
{
	bool is_percentage = column->cell_unit.dimension == DIMENSION_PERCENT && !column->texts;
	return !column->is_text && (column->is_metric || is_percentage ||
	                            (column->magnitude && column->numbers && !column->texts));
}

static void put_quantity(RowWriter *writer, const GridColumn *column)
{
	Str cell = grid_cell(writer->grid, writer->row, column);
	if (!column->magnitude) { /* nearly every cell is a bare number */
		size_t start = writer->out->n;
		put_name(writer->out, str(column->field));
		if (written_number(writer->out, str_trim(cell), column->mark))
			return;
		writer->out->n = start;
	}
	if (row_set_value(writer, column)) {
		/* A cell that went to a field with a unit stays as it was written too. */
		if (!metric_better(str(column->field)))
			row_set_text(writer, column->field, cell);
		return;
	}
	Place place = row_place(writer);
	if (unit_is_set(&column->unit) && metric_better(str(column->field)))
		die_at(place, "\"%s\" must be a number, got '%.*s'", column->field,
		       STR_ARG(str_excerpt(cell)));
	alert_at(place, "'%.*s' under \"%s\" is not clearly one number, and stays text",
	         STR_ARG(str_excerpt(cell)), column->field);
	row_set_text(writer, column->field, without_formula_guard(cell));
}

static void write_row(Input *input, const Grid *grid, size_t row, size_t block, Buf *case_text)
{
	const Sheet *sheet = &input->sheet;
	RowWriter writer = {.grid = grid, .row = row, .out = begin_measurement(input)};
	row_set_name(&writer);
	row_check(&writer);
	case_text->n = 0;
	row_add_case(&writer, case_text);
	if (block) {
		buf_separate(case_text, " ");
		buf_printf(case_text, "occurrence=%zu", block + 1);
	}
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column == grid->status_column && map_find(&writer.written, STR("status")) != NOT_FOUND)
			continue;
		if (case_text->n && strcmp(column->field, "case") == 0)
			buf_printf(case_text, " %.*s", STR_ARG(grid_cell(grid, row, column)));
		else if (holds_quantities(column))
			put_quantity(&writer, column);
		else
			sheet_put_cell(writer.out, sheet, row, &sheet->columns.at[i]);
	}
	row_finish(&writer);
	if (!grid_has_field(grid, STR("source")))
		put_string(writer.out, "source", input->path);
	write_with_arm(buf_str(writer.out), buf_str(case_text));
}

static void import(Input *input)
{
	Sheet *sheet = sheet_of(input);
	if (!sheet)
		die_at((Place){input->path, 0}, "this is JSON, not CSV");
	Grid grid = grid_of(sheet, input->decimal);
	for (size_t i = 0; i < grid.columns.n; i++)
		if (!holds_quantities(&grid.columns.at[i]))
			sheet_settle_column(sheet, &sheet->columns.at[i], false);
	if (grid.columns.n == 1 && !grid.columns.at->numbers && str_find(grid.columns.at->header, " "))
		warn_at((Place){input->path, sheet->header_line},
		        "read as one column; cells are separated by commas, semicolons, tabs or bars");
	Buf case_text = {0};
	for (size_t row = 0, block = 0; row < grid.rows.n; row++) {
		while (block < sheet->block_lines.n &&
		       sheet->block_lines.at[block] < grid.rows.at[row].line)
			block++;
		write_row(input, &grid, row, block, &case_text);
	}
	buf_release(&case_text);
	grid_release(&grid);
}

const Format csv_format = {"csv", recognise, import};
