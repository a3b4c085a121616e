/* BenchmarkDotNet's Markdown reports, and the same tables in the log of a run. */
#include "benchmarkdotnet_table.h"

#include "page/lines.h"

/* Reads the table whose header is the current line. Returns the line of a row whose width is not
 * the header's, or 0. */
static size_t read_table(Lines *at, DotnetTable *table)
{
	size_t misfit = 0;
	add_pipe_cells(&table->header, at->line, &table->text);
	next_line(at);
	while (str_find(peek_line(at), "|") && next_line(at)) {
		size_t before = table->cells.n;
		bool has_text = add_pipe_cells(&table->cells, at->line, &table->text),
		     fits = table->cells.n - before == table->header.n;
		if (has_text && !misfit && (!fits || (is_open_end(at) && !str_ends(at->line, "|"))))
			misfit = at->number;
		if (has_text && fits)
			PUSH(table->lines, at->number);
		else
			table->cells.n = before;
	}
	return misfit;
}

typedef struct {
	Lines at;
	DotnetTable table;
	size_t misfit_line;
} DotnetPage;

/* Moves to the next table of any kind. After the last, nothing is left to release. */
static bool next_table(DotnetPage *page)
{
	Str processor = page->table.processor;
	dotnet_table_release(&page->table);
	while (next_line(&page->at)) {
		Str line = page->at.line;
		if (str_starts(line, "BenchmarkDotNet v") || str_starts(line, "BenchmarkDotNet=v")) {
			Str below = peek_line(&page->at);
			processor = str_find(below, " logical") ? str_cut(&below, ',') : STR("");
		}
		if (str_find(line, "|") && is_delimiter_row(peek_line(&page->at))) {
			page->table.processor = processor;
			page->misfit_line = read_table(&page->at, &page->table);
			return true;
		}
	}
	return false;
}

static bool recognise(Input *input)
{
	if (!text_has(input, "Method") || !(text_has(input, "BenchmarkDotNet") ||
	                                    text_has(input, "StdDev") || text_has(input, "Allocated")))
		return false;
	bool found = false;
	for (DotnetPage page = {.at = lines_of(input)}; next_table(&page);)
		found |= is_dotnet_table(&page.table);
	return found;
}

static void leave_out(Input *input, const DotnetTable *table)
{
	for (size_t i = 0; i < table->cells.n; i++)
		if (table->cells.at[i].n && is_digit(*table->cells.at[i].p))
			note_left_out(input, "the table at line %zu has numbers, and no Method and Mean",
			              table->lines.at[0]);
}

static void import(Input *input)
{
	for (DotnetPage page = {.at = lines_of(input)}; next_table(&page);) {
		if (!is_dotnet_table(&page.table))
			leave_out(input, &page.table);
		else if (page.misfit_line)
			die_at((Place){input->path, page.misfit_line},
			       "the row does not have the header's %zu cells; is the file cut off?",
			       page.table.header.n);
		else
			import_dotnet_table(input, &page.table);
	}
}

const Format benchmarkdotnet_markdown_format = {"benchmarkdotnet-md", recognise, import};
