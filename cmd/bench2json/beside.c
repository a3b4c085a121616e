/* What else a harness's log holds that may be results. */
#include "grid/commonmark.h"
#include "grid/labelled.h"
#include "table.h"

/* A log may as well have a table of its test coverage or of its machine. */
static bool has_measured_column(const Grid *grid)
{
	Schema schema = schema_guess(grid, DECIMAL_POINT);
	bool found = false;
	for (const Column *column = schema.columns.at; column < END(schema.columns); column++)
		found |= column->role == COLUMN_METRIC && (column->cells & (CELLS_LOWER | CELLS_HIGHER) ||
		                                           (column->unit && column->cells & CELLS_NUMBER));
	free(schema.columns.at);
	return found;
}

static bool has_several_figures(Str line)
{
	static LabelledValues values;
	if (str_count(line, ':') + str_count(line, '=') < 2)
		return false;
	labelled_parse(&values, str_trim(line));
	bool has_speed = false;
	for (const Labelled *one = values.at; one < END(values); one++) {
		Term label = term_of(one->label);
		if (!labelled_is_number(*one) || is_statistic(&label))
			return false;
		has_speed |= is_speed(one->value);
	}
	return has_speed && values.n > 1;
}

Document tables_beside(Input *input)
{
	Document document = {.file = input->path};
	if (any_line_is(input, has_several_figures, WORDS(": ", "=")))
		input->doubt =
		    "the file also has lines of labelled times, which are not read; save them apart";
	if (any_line_is(input, is_delimiter_row, WORDS("|")))
		document = printed_tables(input);
	for (Grid *grid = document.grids.at; grid < END(document.grids); grid++) {
		bool is_own =
		    !is_dotnet_report(grid) && !is_llama_table(grid) && first_row_with_number(grid);
		grid->heading = grid->captions[0] = part_of_page(input, grid->header.line);
		if (is_own && has_measured_column(grid))
			continue;
		if (is_own)
			input->doubt = "the file also has a table with no units, which is not read; --format "
			               "markdown reads that";
		grid->rows.n = 0;
	}
	input->place.line = 0;
	return document;
}
