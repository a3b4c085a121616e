/* Records as a workbook. */
#include <unistd.h>

#include "book.h"
#include "report/findings.h"

static TableOptions table_options;
static const char *path;
static Strings sides;
static bool no_charts;

static const Option options[] = {
    {"output", 'o', "FILE", OPT_TEXT, &path, "write here instead of to standard output"},
    TABLE_OPTIONS(table_options),
    {"by", 0, "F", OPT_TEXT, &table_options.group_by,
     "a sheet for each value (default: for each input)"},
    {"no-charts", 0, NULL, OPT_FLAG, &no_charts, "write only the records"},
    SIDES_OPTION(sides),
    {0},
};

static const Tool tool = {"json2xlsx",
                          "[-o FILE] [OPTION...] [FILE...]",
                          "Write records as a workbook, with charts for comparisons.",
                          "json2xlsx -o corr.xlsx corr.ndjson",
                          options,
                          false};

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (path && strcmp(path, "-") == 0)
		path = NULL;
	if (!path && isatty(STDOUT_FILENO))
		usage_error("a workbook cannot go to a terminal; name a file with -o");
	check_sides(sides);
	table_options.group_by_file = files.n > 1 && !table_options.group_by;
	Table table;
	table_load(&table, &table_options, files);
	Book book;
	book_open(&book);
	write_data_sheets(&book, &table, table_options.group_by ? "(none)" : "Records");
	if (!no_charts)
		write_chart_sheets(&book, &table, sides);
	book_save(&book, path);
	table_release(&table);
	return tool_finish(EXIT_SUCCESS);
}
