/* Any records as a table, of as many of their fields as fit. */
#include "base/number.h"
#include "records/role.h"
#include "records/status.h"
#include "report/figure.h"
#include "views.h"

/* What a pass over the rows tells of a column. */
typedef struct {
	Role role;
	const char *first; /* its first value, as JSON */
	size_t filled;
	bool varies, has_text;
} Survey;

static Survey *survey_columns(Table *table)
{
	Survey *surveys = xcalloc(table->columns.n, sizeof *surveys);
	while (table_next(table)) {
		for (size_t i = 0; i < table->columns.n; i++) {
			const Field *cell = table->cells[i];
			Survey *survey = &surveys[i];
			if (!survey->first)
				survey->first = keep(field_json(cell));
			if (cell && !survey->role)
				survey->role = role_in(&table->record, cell->name);
			if (!field_is_null(cell))
				survey->filled++;
			survey->varies |= !str_is(field_json(cell), survey->first);
			survey->has_text |= !field_is_null(cell) && cell->type != VALUE_NUMBER;
		}
	}
	table_return(table, (TableMark){0});
	return surveys;
}

static Need need_of(const Table *table, const Survey *survey, Str name)
{
	if (table->chosen_columns)
		return NEED_HIGH;
	if (is_one_of(name, WORDS("status", "verdict", "trend")) &&
	    (survey->varies || status_parse(json_bare(str(survey->first))) != STATUS_GOOD))
		return NEED_UTMOST;
	if (!survey->varies && table->rows > 1)
		return NEED_SLIGHT;
	if (survey->role == ROLE_IDENTITY && !str_eq_nocase(name, STR("section")))
		return NEED_UTMOST;
	if (survey->role == ROLE_METRIC && 2 * survey->filled < table->rows)
		return NEED_MIDDLE;
	if (survey->role == ROLE_METRIC || survey->role == ROLE_COMPARISON ||
	    survey->role == ROLE_IDENTITY || is_change_field(name))
		return NEED_HIGH;
	return survey->role == ROLE_UNKNOWN && !survey->has_text ? NEED_MIDDLE : NEED_LOW;
}

static void add_columns(Grid *grid, const Table *table, const Survey *surveys)
{
	size_t fullest = NOT_FOUND; /* of the metrics: it is shown however long the names are */
	for (size_t i = 0; i < table->columns.n; i++) {
		const Survey *survey = &surveys[i];
		Str name = str(table->columns.at[i].name);
		ColumnKind kind = survey->has_text ? COLUMN_TEXT : COLUMN_NUMBER;
		if (survey->has_text && is_one_of(name, naming_fields()))
			kind = COLUMN_LABEL;
		grid_add_column(grid, table->columns.at[i].title, kind, need_of(table, survey, name));
		if (survey->role == ROLE_METRIC &&
		    (fullest == NOT_FOUND || survey->filled > surveys[fullest].filled))
			fullest = i;
	}
	if (fullest != NOT_FOUND && !table->chosen_columns)
		grid->columns.at[fullest].need = NEED_UTMOST;
}

static void add_cell(Grid *grid, const Field *cell, const Survey *survey, Buf *scratch)
{
	if (!cell || cell->type != VALUE_NUMBER) {
		grid_add_text(grid, field_text(cell, scratch), INK_PLAIN);
		return;
	}
	if (survey->role == ROLE_METRIC && !is_change_field(cell->name))
		add_figure_as_read(&grid->cell, cell->name, cell->json, USUAL_DIGITS);
	else
		add_table_number(&grid->cell, cell, USUAL_DIGITS);
	spell_units(&grid->cell);
	grid_end_cell(grid, INK_PLAIN);
}

static void write_omissions(const Grid *grid)
{
	Buf line = {0};
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->widest && !column->width && column->kind != COLUMN_LABEL) {
			buf_puts(&line, line.n ? ", " : "No room for: ");
			buf_add(&line, column->title);
		}
	}
	if (line.n)
		write_blank_line();
	write_wrapped(buf_str(&line), 0, INK_FAINT);
	buf_release(&line);
}

void show_table(Table *table)
{
	Survey *surveys = survey_columns(table);
	Grid grid = {0};
	Buf scratch = {0};
	add_columns(&grid, table, surveys);
	while (table_next(table))
		for (size_t i = 0; i < table->columns.n; i++)
			add_cell(&grid, table->cells[i], &surveys[i], &scratch);
	grid_write(&grid);
	write_omissions(&grid);
	grid_release(&grid);
	buf_release(&scratch);
	free(surveys);
}
