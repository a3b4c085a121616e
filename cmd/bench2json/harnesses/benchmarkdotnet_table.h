/* The table of a BenchmarkDotNet report, from its CSV or its Markdown. */
#pragma once

#include "../format.h"

typedef struct {
	Str processor; /* from the lines above it, in Markdown */
	Cells header;
	Cells cells;      /* row by row, each as wide as the header */
	Sizes lines;      /* of each row */
	json_t *csv_rows; /* the row_object() of each; NULL in Markdown */
	bool has_semicolons;
	Arena text;
} DotnetTable;

/* Whether it has a Method and a Mean, and the means are times. */
bool is_dotnet_table(const DotnetTable *table);
void import_dotnet_table(Input *input, const DotnetTable *table);
/* Sets `cpu`, without the clock speeds that were measured and so differ from run to run. */
void set_dotnet_processor(Input *input, Str name);
void dotnet_table_release(DotnetTable *table);
