/* BenchmarkDotNet's Markdown reports, and the same tables in the log of a run. */
#include "benchmarkdotnet_table.h"

#include "page/lines.h"

/* Reads the table whose header is the current line. Returns the line of a row whose width is not
 * the header's, or 0. */
static size_t read_table(Lines *at, DotnetTable *table, Arena *text)
{
	size_t misfit = 0;
	add_pipe_cells(&table->header, at->line, text);
	next_line(at);
	while (str_find(peek_line(at), "|") && next_line(at)) {
		size_t before = table->cells.n;
		bool has_text = add_pipe_cells(&table->cells, at->line, text),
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

/* Counts the tables that are BenchmarkDotNet's, and the `others`. */
static size_t walk_tables(Input *input, bool imports, size_t *others)
{
	size_t found = 0;
	Str heading = STR("");
	for (Lines at = lines_of(input); next_line(&at);) {
		if (str_starts(at.line, "#")) {
			heading = at.line;
			next_word(&heading);
		}
		if (!str_find(at.line, "|") || !is_delimiter_row(peek_line(&at)))
			continue;
		DotnetTable table = {.heading = str_trim(heading)};
		Arena text = {0};
		size_t misfit = read_table(&at, &table, &text);
		bool is_ours = is_dotnet_table(&table);
		++*(is_ours ? &found : others);
		if (is_ours && imports && misfit)
			die_at((Place){input->path, misfit},
			       "the row does not have the header's %zu cells; is the file cut off?",
			       table.header.n);
		if (is_ours && imports)
			import_dotnet_table(input, &table);
		dotnet_table_release(&table);
		arena_release(&text);
	}
	return found;
}

static bool recognise(Input *input)
{
	size_t others = 0;
	return text_has(input, "Method") &&
	       (text_has(input, "BenchmarkDotNet") || text_has(input, "StdDev") ||
	        text_has(input, "Allocated")) &&
	       walk_tables(input, false, &others);
}

static void import(Input *input)
{
	size_t others = 0;
	walk_tables(input, true, &others);
	if (others)
		warn_at((Place){input->path, 0}, "left out %zu table%s with no Method and Mean", others,
		        plural(others));
}

const Format benchmarkdotnet_markdown_format = {"benchmarkdotnet-md", recognise, import};
