/* Finds the separator, the header and the rows. */
#include "sheet.h"

#include <csv.h>

#include "sheet_header.h"

#include "base/arithmetic.h"
#include "base/map.h"
#include "io/path.h"
#include "ndjson/scan.h"

/* A cell may have many lines, and under a wrong separator a quote may never close. */
enum { MAX_SAMPLE_BYTES = 1 << 20 };

typedef struct {
	Sheet *sheet;
	size_t line, row_line, first_cell;
} Parser;

static void on_cell(void *bytes, size_t size, void *context)
{
	Parser *parser = context;
	Sheet *sheet = parser->sheet;
	if (sheet->cells.n - parser->first_cell == MAX_FIELDS)
		die_at((Place){sheet->path, parser->line}, "more columns than the limit of %d", MAX_FIELDS);
	PUSH(sheet->cells, arena_copy(&sheet->text, (Str){bytes, size}));
}

static void on_row(int terminator, void *context)
{
	(void)terminator;
	Parser *parser = context;
	Sheet *sheet = parser->sheet;
	SheetRow row = {parser->row_line, parser->first_cell, sheet->cells.n - parser->first_cell};
	if (filled_cells(sheet, row))
		PUSH(sheet->rows, row);
	else
		sheet->cells.n = parser->first_cell;
	parser->first_cell = sheet->cells.n;
	parser->row_line = 0;
}

static int is_blank(unsigned char c)
{
	return c == ' ';
}

/* libcsv counts no lines, so it is fed one at a time. */
static void split_cells(Sheet *sheet, Str text, size_t first_line, size_t row_limit)
{
	struct csv_parser csv;
	Parser parser = {sheet, first_line, 0, 0};
	csv_init(&csv, CSV_STRICT_FINI);
	csv_set_delim(&csv, (unsigned char)sheet->separator);
	csv_set_space_func(&csv, is_blank);
	csv_set_blk_size(&csv, 1 << 16);
	for (; text.n && sheet->rows.n < row_limit; parser.line++) {
		const char *start = text.p;
		if (str_trim(str_cut_line(&text)).n && !parser.row_line)
			parser.row_line = parser.line;
		size_t length = (size_t)(text.p - start);
		if (csv_parse(&csv, start, length, on_cell, on_row, &parser) != length)
			die("out of memory");
	}
	/* Outside strict mode libcsv does not report an open quote; a line break that ends no
	 * row does. */
	csv_parse(&csv, "\n", 1, on_cell, on_row, &parser);
	sheet->malformed_line = parser.row_line;
	csv_free(&csv);
}

/* The separator that gives the largest share of rows one width. The comma comes last, so that in a
 * tie it is taken for a decimal mark. A bar yields in a tie to what makes more columns. */
static char guess_separator(const char *path, Str text)
{
	char best = ',';
	double best_share = 0;
	size_t best_width = 0;
	for (const char *separator = "\t;|,"; *separator; separator++) {
		Sheet trial = {.path = path, .separator = *separator};
		split_cells(&trial, (Str){text.p, size_min(text.n, MAX_SAMPLE_BYTES)}, 1, SAMPLE_ROWS);
		size_t rows, width = usual_width(&trial, &rows);
		size_t unclosed = trial.malformed_line && text.n <= MAX_SAMPLE_BYTES ? 1 : 0;
		double share = rows ? (double)rows / (double)(trial.rows.n + unclosed) : 0;
		if (share > best_share || (share == best_share && best == '|' && width > best_width)) {
			best_share = share;
			best_width = width;
			best = *separator;
		}
		sheet_release(&trial);
	}
	return best;
}

static void name_columns(Sheet *sheet, SheetRow header)
{
	Map names = {0};
	for (size_t i = 0; i < header.cell_count; i++) {
		Str text = sheet->lacks_header ? STR("") : sheet->cells.at[header.first_cell + i];
		Buf name = {0};
		snake_case(&name, text);
		sheet->has_numeric_header |= is_written_number(text, DECIMAL_POINT);
		bool unnamed = !name.n;
		if (unnamed)
			buf_printf(&name, "column_%zu", i + 1);
		while (map_intern(&names, buf_str(&name)) != i)
			buf_printf(&name, "_%zu", i + 1);
		PUSH(sheet->columns,
		     (SheetColumn){.header = text, .field = buf_keep(&name), .unnamed = unnamed});
	}
	map_release(&names);
}

static bool same_cells(const Sheet *sheet, SheetRow a, SheetRow b)
{
	for (size_t i = 0; i < a.cell_count && i < b.cell_count; i++)
		if (!str_eq_nocase(sheet->cells.at[a.first_cell + i], sheet->cells.at[b.first_cell + i]))
			return false;
	return a.cell_count == b.cell_count && (a.cell_count > 1 || a.line == b.line);
}

/* Files that were joined or appended to repeat their header. */
static void drop_headers(Sheet *sheet, SheetRow header)
{
	size_t kept = 0;
	for (size_t i = sheet->title_rows; i < sheet->rows.n; i++) {
		SheetRow row = sheet->rows.at[i];
		if (sheet->lacks_header || !same_cells(sheet, header, row))
			sheet->rows.at[kept++] = row;
		else if (kept && sheet->rows.at[kept - 1].cell_count == 1)
			PUSH(sheet->block_lines, row.line);
	}
	sheet->rows.n = kept;
}

static bool is_title(const Sheet *sheet, SheetRow row)
{
	return row.cell_count > 1 && filled_cells(sheet, row) == 1 && sheet->cells.at[row.first_cell].n;
}

/* A table that opens with a row such as "Read,," has its rows in groups under such titles. */
static void find_groups(Sheet *sheet)
{
	if (sheet->block_lines.n || !sheet->rows.n || !is_title(sheet, sheet->rows.at[0]))
		return;
	Str first = sheet->cells.at[sheet->rows.at->first_cell];
	for (size_t i = 1; i < sheet->rows.n; i++)
		if (str_eq(first, sheet->cells.at[sheet->rows.at[i].first_cell]))
			return; /* it is a test, with an empty sample */
	for (size_t i = 1; i < sheet->rows.n; i++)
		if (is_title(sheet, sheet->rows.at[i]))
			PUSH(sheet->block_lines, sheet->rows.at[i].line);
}

void sheet_parse(Sheet *sheet, const char *path, Str text)
{
	*sheet = (Sheet){.path = path,
	                 .named_as_sheet = is_one_of(path_extension(path), WORDS("csv", "tsv")),
	                 .ends_in_newline = str_ends(text, "\n") || str_ends(text, "\r")};
	Str rest = text, first = str_cut_line(&rest);
	bool declared = (str_take(&first, "sep=") || str_take(&first, "\"sep=")) && first.n;
	sheet->separator = (char)(declared ? *first.p : guess_separator(path, text));
	split_cells(sheet, declared ? rest : text, declared ? 2 : 1, SIZE_MAX);
	if (!sheet->rows.n)
		return;
	sheet->title_rows = find_header(sheet);
	SheetRow header = sheet->rows.at[sheet->title_rows];
	sheet->header_line = header.line;
	sheet->title_cells = header.first_cell;
	sheet->lacks_header = is_row_of_data(sheet, sheet->title_rows);
	name_columns(sheet, header);
	drop_headers(sheet, header);
	find_groups(sheet);
}

bool sheet_is_convincing(const Sheet *sheet)
{
	size_t regular = 0;
	for (size_t i = 0; i < sheet->rows.n; i++) {
		SheetRow row = sheet->rows.at[i];
		bool ends_in_separator = !sheet->cells.at[row.first_cell + row.cell_count - 1].n;
		if (row.cell_count == sheet->columns.n ||
		    (ends_in_separator && row.cell_count == sheet->columns.n + 1))
			regular++;
	}
	return sheet->named_as_sheet ||
	       (sheet->columns.n > 1 && regular &&
	        regular * 2 >= sheet->rows.n + sheet->title_rows - (sheet->title_rows > 0) &&
	        sheet_has_number(sheet));
}

SheetColumn *sheet_column(const Sheet *sheet, const char *field)
{
	for (size_t i = 0; i < sheet->columns.n; i++)
		if (strcmp(sheet->columns.at[i].field, field) == 0)
			return &sheet->columns.at[i];
	return NULL;
}

void sheet_release(Sheet *sheet)
{
	free(sheet->columns.at);
	free(sheet->rows.at);
	free(sheet->cells.at);
	free(sheet->block_lines.at);
	arena_release(&sheet->text);
}
