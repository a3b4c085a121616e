/* BenchmarkDotNet's CSV report. */
#include "../known_csv.h"
#include "benchmarkdotnet_table.h"

static void add_row(DotnetTable *table, const KnownCsv *csv)
{
	if (!table->csv_rows) {
		table->csv_rows = json_array();
		table->has_semicolons = csv->separator == ';';
		for (size_t i = 0; i < csv->headers.n; i++)
			PUSH(table->header, arena_copy(&table->text, csv->headers.at[i]));
	}
	for (size_t i = 0; i < table->header.n; i++)
		PUSH(table->cells, arena_copy(&table->text, i < csv->row.n ? csv->row.cells[i] : STR("")));
	PUSH(table->lines, csv->lines.number);
	json_array_append_new(table->csv_rows, row_object(csv));
}

static bool is_result(const KnownCsv *csv)
{
	DotnetTable table = {0};
	add_row(&table, csv);
	bool is_ours = is_dotnet_table(&table);
	dotnet_table_release(&table);
	return is_ours;
}

static bool recognise(Input *input)
{
	return first_row_is(input, WORDS("method", "job"), is_result);
}

static bool has_header_of(const DotnetTable *table, const KnownCsv *csv)
{
	bool alike = table->header.n == csv->headers.n;
	for (size_t i = 0; alike && i < table->header.n; i++)
		alike = str_eq(table->header.at[i], csv->headers.at[i]);
	return alike;
}

static void end_table(Input *input, DotnetTable *table)
{
	if (!is_dotnet_table(table))
		refuse(input, "expected the column Method, and after it Mean with a time in it");
	import_dotnet_table(input, table);
	dotnet_table_release(table);
}

static void import(Input *input)
{
	DotnetTable table = {0};
	const Words required = WORDS("method");
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);) {
		/* Reports that were joined each have their own columns. */
		if (table.lines.n && !has_header_of(&table, &csv))
			end_table(input, &table);
		add_row(&table, &csv);
	}
	end_table(input, &table);
	known_csv_close(&csv);
}

const Format benchmarkdotnet_csv_format = {"benchmarkdotnet-csv", recognise, import};
