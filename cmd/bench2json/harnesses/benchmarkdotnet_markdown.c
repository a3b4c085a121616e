/* BenchmarkDotNet's Markdown reports, and the same tables in the log of a run. */
#include "benchmarkdotnet_table.h"

/* Empty rows stand between its groups. The cells are borrowed. */
static DotnetTable table_of(const Grid *grid)
{
	DotnetTable table = {0};
	for (size_t i = 0; i < grid->header.n; i++)
		PUSH(table.header, grid->header.cells[i]);
	for (const GridRow *row = grid->rows.at; row < END(grid->rows); row++) {
		if (!filled_cells(row))
			continue;
		for (size_t i = 0; i < grid->header.n; i++)
			PUSH(table.cells, grid_cell(row, i));
		PUSH(table.lines, row->line);
	}
	return table;
}

bool is_dotnet_report(const Grid *grid)
{
	DotnetTable table = table_of(grid);
	bool is_one = is_dotnet_table(&table);
	dotnet_table_release(&table);
	return is_one;
}

static bool recognise(Input *input)
{
	if (!text_has(input, "Method") || !(text_has(input, "BenchmarkDotNet") ||
	                                    text_has(input, "StdDev") || text_has(input, "Allocated")))
		return false;
	Document document = printed_tables(input);
	bool found = false;
	for (size_t i = 0; i < document.grids.n; i++)
		found |= is_dotnet_report(&document.grids.at[i]);
	document_release(&document);
	return found;
}

/* Moves on to `line`. The processor stands under BenchmarkDotNet's version. */
static void find_processor(Lines *at, size_t line, Str *processor)
{
	while (at->number < line && next_line(at)) {
		if (str_starts(at->line, "BenchmarkDotNet v") ||
		    str_starts(at->line, "BenchmarkDotNet=v")) {
			Str below = peek_line(at);
			*processor = str_find(below, " logical") ? str_cut(&below, ',') : STR("");
		}
	}
}

static void import(Input *input)
{
	Document document = printed_tables(input);
	Lines at = lines_of(input);
	Str processor = STR("");
	for (const Grid *grid = document.grids.at; grid < END(document.grids); grid++) {
		find_processor(&at, grid->header.line, &processor);
		DotnetTable table = table_of(grid);
		table.processor = processor;
		if (is_dotnet_table(&table)) {
			for (size_t i = 0; i < grid->rows.n; i++)
				if (filled_cells(&grid->rows.at[i]))
					require_whole_row(grid, &grid->rows.at[i]);
			import_dotnet_table(input, &table);
		}
		dotnet_table_release(&table);
	}
	document_release(&document);
}

const Format benchmarkdotnet_markdown_format = {"benchmarkdotnet-md", recognise, import};
