/*
 * Which columns tell rows apart. One whose header names a parameter, such as Threads, is always in
 * `case`, so that a row's identity does not depend on the other rows. For the rest, rows start in
 * groups by the identity that they have, and going from the left, a column that could be a
 * parameter joins `case` if it splits a group. So one that is the same throughout, such as the
 * version under test, never keeps two files from joining.
 */
#include "base/number.h"
#include "records/role.h"
#include "tabular/groups.h"
#include "tabular/parameters.h"

static const Words naming_fields_of_tables =
    WORDS("benchmark", "benchmark_name", "bench", "test_name", "testname", "test_case", "testcase",
          "case_name", "model_name", "algorithm", "algo", "method", "function", "kernel",
          "workload", "operation", "scenario", "command", "task");

static size_t first_result(const Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (holds_results(&grid->columns.at[i]))
			return i;
	size_t last = grid->columns.n ? grid->columns.n - 1 : 0;
	for (size_t i = 1; i < last; i++)
		if (grid->columns.at[i].fractions && !is_derived_or_given(&grid->columns.at[i]))
			return i;
	return last;
}

size_t count_values(const Grid *grid, const GridColumn *column)
{
	RowGroups values = one_group(grid);
	split_groups(&values, grid, column);
	free(values.of_row);
	return values.count;
}

/* Whether the column would cut every group into parts of one size, as a planned sweep does. */
static bool splits_evenly(const Grid *grid, const RowGroups *groups, const GridColumn *column)
{
	RowGroups parts = one_group(grid);
	memcpy(parts.of_row, groups->of_row, grid->rows.n * sizeof *parts.of_row);
	parts.count = groups->count;
	bool is_even = split_groups(&parts, grid, column) && parts.count % groups->count == 0;
	size_t *sizes = xcalloc(parts.count, sizeof *sizes);
	for (size_t row = 0; row < grid->rows.n; row++)
		sizes[parts.of_row[row]]++;
	for (size_t i = 1; i < parts.count; i++)
		is_even &= sizes[i] == sizes[0];
	free(sizes);
	free(parts.of_row);
	return is_even;
}

/* 0, 1, 2 and so on, as pandas numbers rows. */
static bool counts_from_zero(const Grid *grid, const GridColumn *column)
{
	for (size_t row = 0; row < grid->rows.n; row++) {
		double value;
		if (!number_parse(str_trim(grid_cell(grid, row, column)), &value) || value != (double)row)
			return false;
	}
	return true;
}

static bool is_fit(const Grid *grid, const RowGroups *groups, const GridColumn *column,
                   Likelihood likelihood)
{
	if (likelihood == ROW_NUMBER)
		return grid->columns.n > 1 && !counts_from_zero(grid, column);
	if (likelihood == BALANCED_PARAMETER)
		return column->numbers == grid->rows.n && column->round_numbers == column->numbers &&
		       !column->check && repeats_values(grid, column) &&
		       splits_evenly(grid, groups, column);
	/* A fraction that is new in every row was measured, unless it leads the table. */
	return likelihood < POSSIBLE_PARAMETER || column == grid->columns.at || !column->fractions ||
	       repeats_values(grid, column);
}

static void add_to_case(Grid *grid, RowGroups *groups, Likelihood wanted)
{
	size_t results = first_result(grid);
	/* A table that has a `case` has said what its parameters are. */
	bool is_unconditional = wanted == SURE_PARAMETER && !grid_has_field(grid, STR("case"));
	for (size_t i = 0; i < grid->columns.n && (is_unconditional || groups->count < grid->rows.n);
	     i++) {
		GridColumn *column = &grid->columns.at[i];
		if (column->in_case || likelihood_of(grid, column, i < results) != wanted ||
		    !is_fit(grid, groups, column, wanted))
			continue;
		column->in_case = split_groups(groups, grid, column) || is_unconditional;
		column->is_metric &= !column->in_case;
	}
}

void grid_find_case(Grid *grid)
{
	RowGroups groups = one_group(grid);
	bool has_identity = false, has_repeats = false;
	for (size_t i = 0; i < grid->columns.n; i++) {
		if (column_is_identity(&grid->columns.at[i])) {
			split_groups(&groups, grid, &grid->columns.at[i]);
			has_identity = true;
		}
	}
	add_to_case(grid, &groups, SURE_PARAMETER);
	add_to_case(grid, &groups, LIKELY_PARAMETER);
	add_to_case(grid, &groups, NAMED_PARAMETER);
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->counts_repeats || column == grid->commit_column) {
			split_groups(&groups, grid, column);
			has_repeats = true;
		}
	}
	add_to_case(grid, &groups, POSSIBLE_PARAMETER);
	add_to_case(grid, &groups, BALANCED_PARAMETER);
	add_to_case(grid, &groups, DOUBTFUL_PARAMETER);
	if (!has_repeats)
		add_to_case(grid, &groups, NOTE_ON_ROW);
	if (!has_identity && !has_repeats && groups.count == 1)
		add_to_case(grid, &groups, ROW_NUMBER);
	grid->has_samples = has_repeats || groups.count * 2 <= grid->rows.n;
	free(groups.of_row);
}

void grid_carry_first_column(Grid *grid)
{
	const GridColumn *first = grid->columns.at;
	if (!grid->columns.n || !column_is_wordy(first) ||
	    first->numbers + first->texts == grid->rows.n || is_outcome(first))
		return;
	for (size_t row = 0; row < grid->rows.n; row++) {
		bool is_gap = row && !str_trim(grid_cell(grid, row, first)).n;
		size_t holding = is_gap ? LAST(grid->first_cell_rows) : row;
		PUSH(grid->first_cell_rows, holding);
	}
}

void grid_find_name(Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (is_one_of(str(grid->columns.at[i].field), naming_fields()))
			return;
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		if (is_one_of(str(column->field), naming_fields_of_tables) && column_is_wordy(column)) {
			column->is_label = true;
			return;
		}
	}
}
