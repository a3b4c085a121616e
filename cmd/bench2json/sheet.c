/* Finds the separator, the header and the rows. */
#include "sheet.h"

#include <csv.h>

#include "base/map.h"
#include "io/path.h"
#include "records/role.h"
#include "tabular/grid.h"

enum { SAMPLE_LINES = 60 };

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

static size_t filled_cells(const Sheet *sheet, SheetRow row)
{
	size_t filled = 0;
	for (size_t i = 0; i < row.cell_count; i++)
		filled += str_trim(sheet->cells.at[row.first_cell + i]).n > 0;
	return filled;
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
static void split_cells(Sheet *sheet, Str text, size_t first_line, size_t line_limit)
{
	struct csv_parser csv;
	Parser parser = {sheet, first_line, 0, 0};
	csv_init(&csv, CSV_STRICT_FINI);
	csv_set_delim(&csv, (unsigned char)sheet->separator);
	csv_set_space_func(&csv, is_blank);
	csv_set_blk_size(&csv, 1 << 16);
	for (; text.n && parser.line - first_line < line_limit; parser.line++) {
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

/* The commonest number of cells in a row, other than one, and in how many rows it stands. */
static size_t usual_width(const Sheet *sheet, size_t *rows)
{
	size_t width = 1, sample = sheet->rows.n < SAMPLE_LINES ? sheet->rows.n : SAMPLE_LINES;
	*rows = 0;
	for (size_t i = 0; i < sample; i++) {
		size_t alike = 0, candidate = sheet->rows.at[i].cell_count;
		for (size_t j = 0; j < sample; j++)
			alike += sheet->rows.at[j].cell_count == candidate;
		if (candidate > 1 && (alike > *rows || (alike == *rows && candidate > width && i < 2))) {
			*rows = alike;
			width = candidate;
		}
	}
	return width;
}

/* The comma comes last, so that in a tie it is taken for a decimal mark. */
static char guess_separator(const char *path, Str text)
{
	char best = ',';
	size_t most_rows = 0, most_width = 0;
	for (const char *separator = "\t;|,"; *separator; separator++) {
		Sheet trial = {.path = path, .separator = *separator};
		split_cells(&trial, text, 1, SAMPLE_LINES);
		size_t rows, width = usual_width(&trial, &rows);
		if (rows > most_rows || (rows && rows == most_rows && width > most_width && best == '|')) {
			most_rows = rows;
			most_width = width;
			best = *separator;
		}
		sheet_release(&trial);
	}
	return best;
}

static size_t numeric_cells(const Sheet *sheet, SheetRow row)
{
	size_t numeric = 0;
	for (size_t i = 0; i < row.cell_count; i++) {
		Str cell = str_trim(sheet->cells.at[row.first_cell + i]);
		Quantity quantity;
		numeric += quantity_parse(&quantity, cell, DECIMAL_POINT) ||
		           quantity_parse(&quantity, cell, DECIMAL_COMMA);
	}
	return numeric;
}

/* How much a row reads like a header: how many of its cells name a metric or an identity. */
static size_t known_names(const Sheet *sheet, SheetRow row)
{
	size_t known = 0;
	for (size_t i = 0; i < row.cell_count; i++) {
		Str cell = str_trim(sheet->cells.at[row.first_cell + i]);
		known += metric_better(cell) || is_identity_field(cell);
	}
	return known;
}

static bool is_unit_row(const Sheet *sheet, size_t row)
{
	GridRow pair[2];
	if (row + 1 >= sheet->rows.n)
		return false;
	for (size_t i = 0; i < COUNT(pair); i++)
		pair[i] = (GridRow){sheet->cells.at + sheet->rows.at[row + i].first_cell,
		                    sheet->rows.at[row + i].cell_count, 0};
	Grid grid = {.rows = {pair, COUNT(pair), COUNT(pair)}};
	return take_unit_row(&grid).cell_count > 0;
}

/* A title with a comma, or "Date,2026-12-01", is as wide as a narrow table. It gives way to a row
 * below it that has no number, names more that is known, and stands right above numbers. */
static size_t pass_titles(const Sheet *sheet, size_t first)
{
	enum { MAX_TITLE_ROWS = 12 };
	size_t best = first;
	for (size_t i = first + 1; i + 1 < sheet->rows.n && i <= first + MAX_TITLE_ROWS; i++) {
		SheetRow row = sheet->rows.at[i], above = sheet->rows.at[best];
		if (numeric_cells(sheet, row) || is_unit_row(sheet, i) ||
		    filled_cells(sheet, row) < filled_cells(sheet, above) ||
		    !(numeric_cells(sheet, sheet->rows.at[i + 1]) || is_unit_row(sheet, i + 1)))
			continue;
		bool is_comment = str_starts(sheet->cells.at[above.first_cell], "#");
		size_t known = known_names(sheet, row), known_above = known_names(sheet, above);
		bool is_next = i == best + 1;
		if (known > known_above || (is_next && known == known_above && (known || is_comment)))
			best = i;
	}
	return best;
}

/* The first row that is about as full as the table is wide. Titles and notes above it have a cell
 * or two. */
static size_t find_header(const Sheet *sheet)
{
	size_t rows, width = usual_width(sheet, &rows), fullest = 0;
	for (size_t i = 0; i < sheet->rows.n && i < SAMPLE_LINES; i++)
		if (sheet->rows.at[i].cell_count == width &&
		    filled_cells(sheet, sheet->rows.at[i]) > fullest)
			fullest = filled_cells(sheet, sheet->rows.at[i]);
	for (size_t i = 0; i < sheet->rows.n; i++) {
		SheetRow row = sheet->rows.at[i];
		size_t filled = filled_cells(sheet, row);
		bool is_comment =
		    str_starts(sheet->cells.at[row.first_cell], "# ") && row.cell_count != width;
		bool unnamed_index = filled + 1 == row.cell_count && !sheet->cells.at[row.first_cell].n;
		if (!is_comment && (filled * 2 > fullest || unnamed_index) &&
		    row.cell_count + 1 >= width - width / 4)
			return pass_titles(sheet, i);
	}
	return 0;
}

static void name_columns(Sheet *sheet, SheetRow header)
{
	Map names = {0};
	for (size_t i = 0; i < header.cell_count; i++) {
		Buf name = {0};
		snake_case(&name, sheet->cells.at[header.first_cell + i]);
		sheet->has_numeric_header |=
		    is_written_number(sheet->cells.at[header.first_cell + i], DECIMAL_POINT);
		bool unnamed = !name.n;
		if (unnamed)
			buf_printf(&name, "column_%zu", i + 1);
		while (map_intern(&names, buf_str(&name)) != i)
			buf_printf(&name, "_%zu", i + 1);
		PUSH(sheet->columns, (SheetColumn){.header = sheet->cells.at[header.first_cell + i],
		                                   .field = buf_keep(&name),
		                                   .unnamed = unnamed});
	}
	map_release(&names);
}

static bool same_cells(const Sheet *sheet, SheetRow a, SheetRow b)
{
	for (size_t i = 0; i < a.cell_count && i < b.cell_count; i++)
		if (!str_eq_nocase(sheet->cells.at[a.first_cell + i], sheet->cells.at[b.first_cell + i]))
			return false;
	return a.cell_count == b.cell_count && a.cell_count > 1;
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
	name_columns(sheet, header);
	/* Files that were joined or appended to repeat their header. */
	size_t kept = 0;
	for (size_t i = sheet->title_rows + 1; i < sheet->rows.n; i++)
		if (!same_cells(sheet, header, sheet->rows.at[i]))
			sheet->rows.at[kept++] = sheet->rows.at[i];
	sheet->rows.n = kept;
}

bool sheet_is_convincing(const Sheet *sheet)
{
	size_t regular = 0;
	for (size_t i = 0; i < sheet->rows.n; i++)
		regular += sheet->rows.at[i].cell_count == sheet->columns.n;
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
	arena_release(&sheet->text);
}
