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
	bool varies, has_text, has_fraction;
} ColumnSurvey;

static ColumnSurvey *survey_columns(Table *table)
{
	ColumnSurvey *surveys = xcalloc(table->columns.n, sizeof *surveys);
	while (table_next(table)) {
		for (size_t i = 0; i < table->columns.n; i++) {
			const Field *cell = table->cells[i];
			ColumnSurvey *survey = &surveys[i];
			if (!survey->first)
				survey->first = keep(field_json(cell));
			if (cell && !survey->role)
				survey->role = role_in(&table->record, cell->name);
			if (!field_is_null(cell))
				survey->filled++;
			survey->varies |= !str_is(field_json(cell), survey->first);
			survey->has_text |= !field_is_null(cell) && cell->type != VALUE_NUMBER;
			survey->has_fraction |=
			    cell && cell->type == VALUE_NUMBER && !number_is_integer(cell->json);
		}
	}
	table_rewind(table);
	return surveys;
}

static Need need_of(const Table *table, const ColumnSurvey *survey, Str name)
{
	if (table->chosen_columns)
		return NEED_HIGH;
	if (is_one_of(name, WORDS("status", "verdict", "trend")) &&
	    (survey->varies || status_parse(json_bare(str(survey->first))) != STATUS_GOOD))
		return NEED_UTMOST;
	if (!survey->varies && table->rows > 1)
		return NEED_SLIGHT;
	if (str_is(name, "metric") ||
	    (survey->role == ROLE_IDENTITY && !str_eq_nocase(name, STR("section"))))
		return NEED_UTMOST;
	if (survey->role == ROLE_METRIC && 2 * survey->filled < table->rows)
		return NEED_MIDDLE;
	if (survey->role == ROLE_METRIC || survey->role == ROLE_COMPARISON ||
	    survey->role == ROLE_IDENTITY || is_change_field(name))
		return NEED_HIGH;
	return survey->role == ROLE_UNKNOWN && !survey->has_text ? NEED_MIDDLE : NEED_LOW;
}

static void add_columns(TextGrid *grid, const Table *table, const ColumnSurvey *surveys)
{
	size_t fullest = NOT_FOUND; /* of the metrics: it is shown however long the names are */
	for (size_t i = 0; i < table->columns.n; i++) {
		const ColumnSurvey *survey = &surveys[i];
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

/* The metric whose unit the number is in: its own name, or for a statistic the record's "metric".
 * Empty if it has none. */
static Str metric_of(const Record *record, const Field *cell, const ColumnSurvey *survey,
                     Buf *scratch)
{
	Words statistics = WORDS("mean", "sd", "min", "median", "p99", "max", "baseline", "candidate");
	if (is_one_of(cell->name, statistics) && !record_get(record, "geomean"))
		return field_text(record_get(record, "metric"), scratch);
	return survey->role == ROLE_METRIC && !is_change_field(cell->name) ? cell->name : STR("");
}

static void add_cell(TextGrid *grid, const Table *table, size_t column, const ColumnSurvey *survey,
                     Buf *scratch)
{
	const Field *cell = table->cells[column];
	if (!cell || cell->type != VALUE_NUMBER) {
		grid_add_text(grid, field_text(cell, scratch), INK_PLAIN);
		return;
	}
	Str metric = metric_of(&table->record, cell, survey, scratch);
	if (metric.n && survey->has_fraction)
		add_figure(&grid->cell, metric, field_number_or_nan(cell), USUAL_DIGITS);
	else if (metric.n)
		add_figure_as_read(&grid->cell, metric, cell->json, USUAL_DIGITS);
	else
		add_table_number(&grid->cell, cell, USUAL_DIGITS);
	grid_end_figure(grid, INK_PLAIN);
}

static bool is_left_out(const TextColumn *column)
{
	return column->widest && !column->width && column->kind != COLUMN_LABEL;
}

static bool leaves_out_any(const TextGrid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (is_left_out(&grid->columns.at[i]))
			return true;
	return false;
}

/* A lone row that is too wide, with a line for each of its cells. */
static void write_downward(const TextGrid *row)
{
	TextGrid grid = {0};
	grid_add_column(&grid, STR("field"), COLUMN_LABEL, NEED_UTMOST);
	grid_add_column(&grid, STR("value"), COLUMN_LABEL, NEED_UTMOST);
	for (size_t i = 0; i < row->columns.n; i++) {
		if (row->cells.at[i].text.n) {
			grid_add_text(&grid, row->columns.at[i].title, INK_PLAIN);
			grid_add_text(&grid, row->cells.at[i].text, INK_PLAIN);
		}
	}
	grid_write(&grid);
	grid_release(&grid);
}

static void write_omissions(const TextGrid *grid)
{
	Buf line = {0};
	for (size_t i = 0; i < grid->columns.n; i++) {
		const TextColumn *column = &grid->columns.at[i];
		if (is_left_out(column)) {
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
	ColumnSurvey *surveys = survey_columns(table);
	TextGrid grid = {0};
	Buf scratch = {0};
	add_columns(&grid, table, surveys);
	while (table_next(table))
		for (size_t i = 0; i < table->columns.n; i++)
			add_cell(&grid, table, i, &surveys[i], &scratch);
	grid_fit(&grid);
	if (grid.lines.n == 1 && leaves_out_any(&grid)) {
		write_downward(&grid);
	} else {
		grid_write(&grid);
		write_omissions(&grid);
	}
	grid_release(&grid);
	buf_release(&scratch);
	free(surveys);
}
