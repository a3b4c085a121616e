/* Records as RFC 4180 CSV. */
#include "io/output.h"
#include "listing/table.h"
#include "text/formula.h"

static TableOptions table_options;
static bool line_feeds;

static const Option options[] = {
    TABLE_OPTIONS(table_options),
    {"lf", 0, NULL, OPT_FLAG, &line_feeds, "end lines with LF instead of CRLF"},
    {0},
};

static const Tool tool = {"json2csv",
                          "[--columns F[=TITLE],...] [--sort [-]F] [--limit N] [FILE...]",
                          "Write records as CSV.",
                          "json2csv --columns test,ratio --sort -ratio corr.ndjson",
                          options,
                          false};

static bool needs_quotes(Str text)
{
	/* Semicolons and tabs too: some spreadsheets split at them. */
	static const bool special[256] = {
	    [','] = true, ['"'] = true, ['\n'] = true, ['\r'] = true, [';'] = true, ['\t'] = true};
	bool found = !text.n || *text.p == ' ' || text.p[text.n - 1] == ' ';
	for (size_t i = 0; i < text.n; i++)
		found |= special[(unsigned char)text.p[i]];
	return found;
}

static void add_text(Buf *out, Str text)
{
	bool quoted = needs_quotes(text);
	if (quoted)
		buf_char(out, '"');
	if (needs_formula_guard(text))
		buf_char(out, '\'');
	for (const char *quote; quoted && (quote = str_find(text, "\""));) {
		buf_add(out, str_between(text.p, quote + 1));
		buf_char(out, '"');
		text = str_between(quote + 1, str_end(text));
	}
	buf_add(out, text);
	if (quoted)
		buf_char(out, '"');
}

static void end_line(Buf *out)
{
	buf_add(out, line_feeds ? STR("\n") : STR("\r\n"));
	output_commit();
}

static void write_row(Buf *out, const Table *table, Buf *scratch)
{
	for (size_t i = 0; i < table->columns.n; i++) {
		const Field *cell = table->cells[i];
		if (i)
			buf_char(out, ',');
		if (field_is_null(cell))
			buf_puts(out, table->columns.n == 1 ? "\"\"" : ""); /* an empty line is no row */
		else if (cell->type == VALUE_NUMBER || cell->type == VALUE_BOOL)
			buf_add(out, cell->json);
		else
			add_text(out, field_text(cell, scratch));
	}
	end_line(out);
}

int main(int argc, char **argv)
{
	Table table;
	table_load(&table, &table_options, tool_start(&tool, argc, argv));
	Buf *out = output(), scratch = {0};
	for (size_t i = 0; i < table.columns.n; i++) {
		buf_puts(out, i ? "," : "");
		add_text(out, table.columns.at[i].title);
	}
	if (table.columns.n)
		end_line(out);
	while (table.columns.n && table_next(&table))
		write_row(out, &table, &scratch);
	buf_release(&scratch);
	table_release(&table);
	return tool_finish(EXIT_SUCCESS);
}
