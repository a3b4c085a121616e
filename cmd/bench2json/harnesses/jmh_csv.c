/* JMH's CSV, with commas or semicolons. Numbers follow the locale. */
#include "jmh.h"

static const char *const columns[] = {"benchmark", "mode", "score", "unit", NULL};

static bool recognise(Input *input)
{
	return has_columns(input, columns) && has_columns(input, WORDS("samples"));
}

static double score_in(const Input *input, size_t row)
{
	return ungrouped_number(input, cell_under(input, row, "score"));
}

/* Leaves the result open for the secondary rows under it, and returns its score's field. */
static const char *begin_row(Input *input, size_t row)
{
	Str unit = cell_under(input, row, "unit"), mode = cell_under(input, row, "mode");
	begin_result(input, cell_under(input, row, "benchmark"));
	const char *field = set_jmh_score(input, mode, score_in(input, row), unit);
	for (size_t i = 0; i < input->sheet.columns.n; i++) {
		const SheetColumn *column = &input->sheet.columns.at[i];
		Str name = str_trim(column->header), cell = sheet_cell(&input->sheet, row, column);
		if (str_starts(str(column->field), "score_error"))
			set_spread(input, field, "error", ungrouped_number(input, cell), unit);
		else if (take_nocase(&name, "Param:") && cell.n)
			add_case(input, str_trim(name), cell);
	}
	offer_case(input, STR("threads"), cell_under(input, row, "threads"));
	note_setting(input, "threads", cell_under(input, row, "threads"));
	/* Stored baselines have only "score" to compare. */
	keep_cells(input, row, NULL);
	set_text(input, "score_metric", unit);
	set_direction(input, "score", metric_better(str(field)));
	return field;
}

static void import(Input *input)
{
	require_columns(input, columns);
	const char *field = NULL;
	for (size_t row = 0; row < input->sheet.rows.n; row++) {
		Str label;
		bool is_secondary = field && split_jmh_label(cell_under(input, row, "benchmark"), &label);
		if (field && !is_secondary) {
			end_result(input);
			field = NULL;
		}
		if (is_secondary && input->sheet.rows.at[row].cell_count > 1 && visit_row(input, row))
			set_jmh_secondary(input, field, label, score_in(input, row),
			                  cell_under(input, row, "unit"));
		else if (!is_secondary && visit_row(input, row))
			field = begin_row(input, row);
	}
	if (field)
		end_result(input);
	finish_jmh(input);
}

const Format jmh_csv_format = {"jmh-csv", recognise, import};
