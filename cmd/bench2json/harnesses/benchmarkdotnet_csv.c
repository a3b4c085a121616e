/* BenchmarkDotNet's CSV report. */
#include "benchmarkdotnet_table.h"

static DotnetTable table_of(Input *input, size_t rows, bool checked)
{
	const Sheet *sheet = &input->sheet;
	DotnetTable table = {0};
	for (size_t i = 0; i < sheet->columns.n; i++)
		PUSH(table.header, str_trim(sheet->columns.at[i].header));
	for (size_t row = 0; row < rows && row < sheet->rows.n; row++) {
		if (checked && !visit_row(input, row))
			continue;
		for (size_t i = 0; i < sheet->columns.n; i++)
			PUSH(table.cells, str_trim(sheet_cell(sheet, row, &sheet->columns.at[i])));
		PUSH(table.lines, sheet->rows.at[row].line);
		PUSH(table.sheet_rows, row);
	}
	return table;
}

static bool recognise(Input *input)
{
	if (!has_columns(input, WORDS("method", "job")))
		return false;
	DotnetTable table = table_of(input, 1, false);
	bool recognised = is_dotnet_table(&table);
	dotnet_table_release(&table);
	return recognised;
}

static void import(Input *input)
{
	require_columns(input, WORDS("method"));
	DotnetTable table = table_of(input, SIZE_MAX, true);
	if (!is_dotnet_table(&table))
		refuse(input, "expected the column Method, and after it Mean with a time in it");
	import_dotnet_table(input, &table);
	dotnet_table_release(&table);
}

const Format benchmarkdotnet_csv_format = {"benchmarkdotnet-csv", recognise, import};
