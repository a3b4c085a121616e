/* A table as a whole: which columns are measured, and where a row's identity comes from. */
#include "ndjson/field.h"
#include "page/columns.h"

static bool field_is_taken(const Layout *layout, const char *field, const char *hardware)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (strcmp(layout->grid.columns.at[i].field, field) == 0 &&
		    str_eq(str(layout->columns.at[i].hardware), str(hardware)))
			return true;
	return false;
}

static void add_column(Layout *layout, Str header, const TableRules *rules)
{
	GridColumn column;
	PageColumn page = read_page_header(&column, header, rules);
	if (!*column.field)
		column.stem = column.field = keepf("column_%zu", layout->columns.n + 1);
	const char *wanted = column.field;
	for (size_t copy = 2; field_is_taken(layout, column.field, page.hardware); copy++) {
		column.stem = column.field = keepf("%s_%zu", wanted, copy);
		page.use = page.use == USE_VALUE ? USE_VALUE : USE_TEXT;
		column.is_fixed = true;
	}
	column.mark = (DecimalMark)rules->decimal;
	column.is_text = page.use != USE_VALUE && page.use != USE_BATCH;
	PUSH(layout->grid.columns, column);
	PUSH(layout->columns, page);
}

static bool is_mark_in_doubt(const Layout *layout, DecimalMark mark)
{
	const Grid *grid = &layout->grid;
	size_t only_this_mark = 0, only_other_mark = 0;
	for (size_t i = 0; i < grid->columns.n; i++) {
		for (size_t row = 0; row < grid->rows.n && layout->columns.at[i].use == USE_VALUE; row++) {
			Str cell = grid_cell(grid, row, &grid->columns.at[i]);
			Quantities parsed;
			if (!str_find(cell, ",") && !str_find(cell, "."))
				continue;
			bool reads = quantities_parse(&parsed, cell, mark);
			bool reads_otherwise = quantities_parse(&parsed, cell, !mark);
			only_this_mark += reads && !reads_otherwise;
			only_other_mark += reads_otherwise && !reads;
		}
	}
	return only_other_mark && !only_this_mark;
}

static bool has_use(const Layout *layout, ColumnUse use)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].use == use)
			return true;
	return false;
}

static size_t first_measurement(const Layout *layout)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].ends_labels)
			return i;
	for (size_t i = 1; i < layout->columns.n; i++)
		if (layout->columns.at[i].is_measured)
			return i;
	return 0;
}

/* A name made of what was measured would be new in every run. md2metrics keeps such cells where
 * the rows have no other name, since rules and baselines are stored under its names. */
static bool may_name_rows(const Layout *layout, const GridColumn *column, bool first_names_all)
{
	bool keeps_names = layout->rules->numbers_rows;
	bool is_first = column == layout->grid.columns.at;
	bool is_result = is_derived(column) || (column_has_figures(column) && first_names_all);
	bool changes = column->dates * 2 > column->texts || (is_result && !is_first);
	if (column_is_wordy(column))
		return !changes || (keeps_names && !layout->has_labels);
	if (keeps_names)
		return seems_chosen(column) || !first_names_all;
	return column->numbers && seems_chosen(column) && !column->counts_repeats;
}

/* The cells left of the measurements name a row. Failing those, and a device or batch, any text
 * does. */
static void choose_labels(Layout *layout)
{
	const Grid *grid = &layout->grid;
	size_t first = first_measurement(layout);
	bool identified = has_use(layout, USE_HARDWARE) || has_use(layout, USE_BATCH);
	bool first_names_all = grid->columns.n &&
	                       (column_is_wordy(grid->columns.at) ||
	                        (!layout->rules->numbers_rows && seems_chosen(grid->columns.at))) &&
	                       count_values(grid, grid->columns.at) == grid->rows.n;
	for (size_t i = 0; i < layout->columns.n; i++) {
		PageColumn *page = &layout->columns.at[i];
		GridColumn *column = &layout->grid.columns.at[i];
		if (i == first)
			identified |= layout->has_labels;
		bool is_result = holds_results(column) && !leads_sweep(grid, column);
		column->is_label = page->use == USE_VALUE && !is_result &&
		                   may_name_rows(layout, column, first_names_all) &&
		                   (i < first || (!identified && !page->is_measured));
		page->is_measured &= !column->is_label;
		column->is_metric &= !column->is_label;
		layout->has_labels |= column->is_label;
	}
}

/* "Grayskull (GS) Models" names hardware; "Diffusion Models" does not. */
static Str hardware_in_heading(Str heading)
{
	Str base, inside;
	if (!str_ends_nocase(heading, " models"))
		return STR("");
	heading.n -= strlen(" models");
	return split_bracket(heading, &base, &inside) ? heading : STR("");
}

/* A header that is repeated further down is no measurement. */
static bool repeats_header(const TextTable *table, const TextRow *row)
{
	for (size_t i = 0; i < row->cells.n; i++)
		if (!str_eq(row->cells.at[i], table->rows.at[0].cells.at[i]))
			return false;
	return true;
}

static void fill_grid(Layout *layout, const TextTable *table, const TableRules *rules)
{
	Grid *grid = &layout->grid;
	for (size_t i = 1; i < table->rows.n; i++) {
		const TextRow *row = &table->rows.at[i];
		if (!repeats_header(table, row))
			PUSH(grid->rows, (GridRow){row->cells.at, row->cells.n, row->line});
	}
	GridRow units = take_unit_row(grid);
	for (size_t i = 0; table->rows.n && i < table->rows.at[0].cells.n; i++) {
		Str header = table->rows.at[0].cells.at[i];
		add_column(layout, i < units.cell_count ? header_with_unit(header, units.cells[i]) : header,
		           rules);
	}
}

/* A time or a rate is a result, even where most of its column is text. */
static void find_scattered_results(Layout *layout)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].is_measured)
			return;
	for (size_t i = 1; i < layout->columns.n && !layout->grid.is_literal; i++)
		layout->columns.at[i].is_measured =
		    layout->columns.at[i].use == USE_VALUE && layout->grid.columns.at[i].results;
}

Layout layout_of(const TextTable *table, const char *file, const TableRules *rules)
{
	Layout layout = {.grid = {.file = file, .caption = table->caption},
	                 .rules = rules,
	                 .hardware = hardware_in_heading(table->heading)};
	fill_grid(&layout, table, rules);
	/* Rows of a scorecard differ in their releases, which are no parameters, and a word among its
	 * numbers is a cell that has slipped. */
	for (size_t i = 0; i < layout.columns.n; i++)
		layout.grid.is_literal |= str_ends(str(layout.grid.columns.at[i].field), "release");
	grid_survey(&layout.grid);
	layout.mark_in_doubt = is_mark_in_doubt(&layout, (DecimalMark)rules->decimal);
	for (size_t i = 0; i < layout.columns.n; i++) {
		GridColumn *column = &layout.grid.columns.at[i];
		PageColumn *page = &layout.columns.at[i];
		page->is_measured =
		    page->use == USE_VALUE && (column->is_metric || column->numbers > column->texts ||
		                               (column->takes_row_unit && column->numbers));
	}
	find_scattered_results(&layout);
	layout.has_model = has_use(&layout, USE_MODEL) || has_use(&layout, USE_NAME);
	if (!layout.has_model)
		choose_labels(&layout);
	if (!rules->numbers_rows)
		grid_carry_first_column(&layout.grid);
	grid_apply_caption(&layout.grid);
	/* A list of releases has numbers too. */
	bool lists_releases =
	    layout.columns.n && strcmp(layout.grid.columns.at[0].field, "release") == 0;
	for (size_t i = 0; i < layout.columns.n; i++) {
		const GridColumn *column = &layout.grid.columns.at[i];
		layout.columns.at[i].is_measured |= column->stated && column->is_metric;
		layout.has_measurements |=
		    lists_releases ? column->is_metric : layout.columns.at[i].is_measured;
	}
	if (!layout.grid.is_literal)
		grid_find_case(&layout.grid);
	grid_report_liberties(&layout.grid);
	return layout;
}

void layout_release(Layout *layout)
{
	grid_release(&layout->grid);
	free(layout->columns.at);
}
