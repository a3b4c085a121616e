/* The parameters that simfit found, and what they did for the error. */
#include <math.h>

#include "base/number.h"
#include "report/figure.h"
#include "views.h"

static void add_parameter(TextGrid *grid, const Record *record, Buf *scratch)
{
	grid_add_text(grid, field_text(record_get(record, "name"), scratch), INK_PLAIN);
	add_figure_as_read(&grid->cell, STR(""), field_bare(record_get(record, "value")), USUAL_DIGITS);
	grid_end_cell(grid, INK_BOLD);
	double low = record_number_or_nan(record, "ci_low"),
	       high = record_number_or_nan(record, "ci_high");
	if (!isnan(low) && !isnan(high)) {
		add_figure(&grid->cell, STR(""), low, USUAL_DIGITS);
		buf_puts(&grid->cell, " to ");
		add_figure(&grid->cell, STR(""), high, USUAL_DIGITS);
	}
	grid_end_cell(grid, INK_PLAIN);
	buf_add(&grid->cell, field_text(record_get(record, "note"), scratch));
	if (grid->cell.n)
		grid_end_note(grid, INK_WARY);
}

static void add_outcome(Buf *out, const Record *record)
{
	static const struct {
		const char *field, *before, *after;
	} clauses[] = {
	    {"start_error_factor", "", " at the start"},
	    {"error_factor", "", " fitted"},
	    {"holdout_error_factor", "", " held out"},
	    {"runs", "in ", " passes"},
	};
	for (size_t i = 0; i < COUNT(clauses); i++) {
		double value = record_number_or_nan(record, clauses[i].field);
		if (isnan(value))
			continue;
		buf_printf(out, "%s%s", out->n ? ", " : "Error factor: ", clauses[i].before);
		number_format_rounded(out, value, USUAL_DIGITS);
		buf_puts(out, clauses[i].after);
	}
}

void show_fit(Table *table)
{
	TextGrid grid = {0};
	Buf scratch = {0}, outcome = {0};
	grid_add_column(&grid, STR("parameter"), COLUMN_LABEL, NEED_UTMOST);
	grid_add_column(&grid, STR("value"), COLUMN_NUMBER, NEED_UTMOST);
	grid_add_column(&grid, STR("95% interval"), COLUMN_NUMBER, NEED_HIGH);
	Map outcomes = {0}, warnings = {0}; /* one of each, unless the input has several fits */
	while (table_next(table)) {
		add_parameter(&grid, &table->record, &scratch);
		outcome.n = 0;
		add_outcome(&outcome, &table->record);
		map_intern(&outcomes, buf_str(&outcome));
		map_intern(&warnings, field_text(record_get(&table->record, "warning"), &scratch));
	}
	grid_write(&grid);
	write_blank_line();
	for (size_t i = 0; i < outcomes.keys.n; i++)
		write_wrapped(outcomes.keys.at[i], 0, INK_BOLD);
	for (size_t i = 0; i < warnings.keys.n; i++)
		write_wrapped(warnings.keys.at[i], 0, INK_WARY);
	map_release(&warnings);
	map_release(&outcomes);
	buf_release(&outcome);
	buf_release(&scratch);
	grid_release(&grid);
}
