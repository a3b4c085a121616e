/* The table of a BenchmarkDotNet report, from its CSV or its Markdown. */
#pragma once

#include "../format.h"

typedef VEC(Str) DotnetCells;

typedef struct {
	Str heading; /* the last above it, in Markdown */
	DotnetCells header;
	DotnetCells cells; /* row by row, each as wide as the header */
	Sizes lines;       /* of each row */
} DotnetTable;

/* Whether it has a Method and a Mean, and the means are times. */
bool is_dotnet_table(const DotnetTable *table);
void import_dotnet_table(Input *input, const DotnetTable *table);
void dotnet_table_release(DotnetTable *table);
