/* The rows of a grid, in groups that agree in the columns seen so far. */
#pragma once

#include "tabular/grid.h"

/* A file of 1 GB has fewer rows than this type can count. */
typedef uint32_t RowNumber;

typedef struct {
	RowNumber *of_row; /* the group of each row; the caller frees it */
	size_t count;
} RowGroups;

RowGroups one_group(const Grid *grid);
/* Splits the groups by the column's cells. False if that changes nothing. */
bool split_groups(RowGroups *groups, const Grid *grid, const GridColumn *column);
