/* A table as a whole: which columns are measured, and where a row's identity comes from. */
#include "columns.h"
#include "records/field.h"

static bool field_is_taken(const Layout *layout, const TableColumn *column)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (strcmp(layout->columns.at[i].field, column->field) == 0 &&
		    str_is(str(layout->columns.at[i].hardware), str(column->hardware).p))
			return true;
	return false;
}

static void add_column(Layout *layout, Str header, const TableRules *rules)
{
	TableColumn column = column_of_header(header, rules);
	if (!*column.field)
		column.stem = column.field = keepf("column_%zu", layout->columns.n + 1);
	const char *wanted = column.field;
	for (size_t copy = 2; field_is_taken(layout, &column); copy++) {
		column.stem = column.field = keepf("%s_%zu", wanted, copy);
		column.role = column.role == ROLE_VALUE ? ROLE_VALUE : ROLE_TEXT;
		column.is_renamed = true;
	}
	PUSH(layout->columns, column);
}

static void survey_cells(Layout *layout, const TextTable *table, DecimalMark mark)
{
	size_t only_this_mark = 0, only_other_mark = 0;
	for (size_t c = 0; c < layout->columns.n; c++) {
		TableColumn *column = &layout->columns.at[c];
		for (size_t r = 1; r < table->rows.n && column->role == ROLE_VALUE; r++) {
			Str cell = table->rows.at[r].cells.at[c];
			Quantities parsed;
			bool reads = quantities_parse(&parsed, cell, mark);
			bool has_mark = str_find(cell, ",") || str_find(cell, ".");
			bool reads_otherwise = has_mark ? quantities_parse(&parsed, cell, !mark) : reads;
			column->numbers += reads || reads_otherwise;
			column->texts += !reads && !reads_otherwise && !is_placeholder(without_footnotes(cell));
			only_this_mark += reads && !reads_otherwise;
			only_other_mark += reads_otherwise && !reads;
		}
		column->is_measured =
		    column->role == ROLE_VALUE && (column->is_metric || column->numbers > column->texts ||
		                                   (column->takes_row_unit && column->numbers));
	}
	layout->mark_in_doubt = only_other_mark && !only_this_mark;
}

static bool has_role(const Layout *layout, Role role)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].role == role)
			return true;
	return false;
}

static size_t first_measurement(const Layout *layout)
{
	for (size_t i = 0; i < layout->columns.n; i++)
		if (layout->columns.at[i].is_metric)
			return i;
	for (size_t i = 1; i < layout->columns.n; i++)
		if (layout->columns.at[i].is_measured)
			return i;
	return 0;
}

/* The cells left of the measurements name a row. Failing those, and a device or batch, any text
 * does. */
static void choose_labels(Layout *layout)
{
	size_t first = first_measurement(layout);
	bool identified = has_role(layout, ROLE_HARDWARE) || has_role(layout, ROLE_BATCH);
	for (size_t i = 0; i < layout->columns.n; i++) {
		TableColumn *column = &layout->columns.at[i];
		if (i == first)
			identified |= layout->has_labels;
		column->is_label =
		    column->role == ROLE_VALUE && (i < first || (!identified && !column->is_measured));
		column->is_measured &= !column->is_label;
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

Layout layout_of(const TextTable *table, const TableRules *rules)
{
	Layout layout = {.hardware = hardware_in_heading(table->heading)};
	for (size_t i = 0; table->rows.n && i < table->rows.at[0].cells.n; i++)
		add_column(&layout, table->rows.at[0].cells.at[i], rules);
	survey_cells(&layout, table, (DecimalMark)rules->decimal);
	layout.has_model = has_role(&layout, ROLE_MODEL) || has_role(&layout, ROLE_NAME);
	if (!layout.has_model)
		choose_labels(&layout);
	/* A list of releases has numbers too. */
	bool lists_releases = layout.columns.n && strcmp(layout.columns.at[0].field, "release") == 0;
	for (size_t i = 0; i < layout.columns.n; i++)
		layout.has_measurements |=
		    lists_releases ? layout.columns.at[i].is_metric : layout.columns.at[i].is_measured;
	return layout;
}
