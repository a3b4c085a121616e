/*
 * A split visits the rows group by group, and notes for each value of the column the new group that
 * it last led to. So it needs a map of the values, which are few, and none of the groups.
 */
#include "tabular/groups.h"

RowGroups one_group(const Grid *grid)
{
	return (RowGroups){xcalloc(grid->rows.n + 1, sizeof(RowNumber)), grid->rows.n ? 1 : 0};
}

bool split_groups(RowGroups *groups, const Grid *grid, const GridColumn *column)
{
	size_t before = groups->count;
	if (before == grid->rows.n)
		return false;
	/* Each group's rows as a list. A link is a row's number plus one, and 0 ends the list. */
	RowNumber *first = xcalloc(before, sizeof *first), *next = xcalloc(grid->rows.n, sizeof *next);
	for (size_t row = grid->rows.n; row--;) {
		next[row] = first[groups->of_row[row]];
		first[groups->of_row[row]] = (RowNumber)row + 1;
	}
	Map values = {0};
	Sizes group_of_value = {0};
	groups->count = 0;
	for (size_t group = 0; group < before; group++) {
		size_t first_new = groups->count;
		for (RowNumber link = first[group]; link; link = next[link - 1]) {
			size_t value = map_intern(&values, grid_carried_cell(grid, link - 1, column));
			if (value >= group_of_value.n)
				PUSH(group_of_value, groups->count++);
			else if (group_of_value.at[value] < first_new)
				group_of_value.at[value] = groups->count++;
			groups->of_row[link - 1] = (RowNumber)group_of_value.at[value];
		}
	}
	map_release(&values);
	free(group_of_value.at);
	free(first);
	free(next);
	return groups->count > before;
}
