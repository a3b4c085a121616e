#include "export.h"

#include <csv.h>

enum { ROWS_THAT_SHOW_THE_MARK = 200 };

static bool names_all(Str line, Words required)
{
	for (; *required; required++)
		if (!str_find_nocase(line, *required))
			return false;
	return true;
}

/* Leaves `lines` before the header. Returns its separator, or 0 if there is no header. */
static char find_header(Lines *lines, Words required)
{
	for (Lines at = *lines; next_line(&at); *lines = at) {
		if (!names_all(at.line, required))
			continue;
		char best = ',';
		for (const char *separator = ";\t|"; *separator; separator++)
			if (str_count(at.line, *separator) > str_count(at.line, best))
				best = *separator;
		return best;
	}
	return '\0';
}

static void on_cell(void *bytes, size_t size, void *context)
{
	Export *export = context;
	if (export->cells.n == MAX_FIELDS)
		refuse(export->input, "more columns than the limit of %d", MAX_FIELDS);
	Str cell = arena_copy(&export->text, size ? str_trim((Str){bytes, size}) : STR(""));
	PUSH(export->cells, cell);
}

static void on_row(int terminator, void *context)
{
	(void)terminator;
	((Export *)context)->row_ended = true;
}

static int is_blank(unsigned char c)
{
	return c == ' ';
}

/* False at the end of the text, which may be within a quoted cell. */
static bool read_cells(Export *export)
{
	struct csv_parser csv;
	csv_init(&csv, 0);
	csv_set_delim(&csv, (unsigned char)export->separator);
	csv_set_space_func(&csv, is_blank);
	arena_release(&export->text);
	export->cells.n = 0;
	export->row_ended = false;
	for (const char *start = export->lines.rest.p; !export->row_ended && next_line(&export->lines);
	     start = export->lines.rest.p) {
		csv_set_blk_size(&csv, csv_get_buffer_size(&csv) + export->lines.line.n + 1);
		csv_parse(&csv, start, (size_t)(export->lines.rest.p - start), on_cell, on_row, export);
		if (!export->row_ended && !export->lines.rest.n)
			csv_parse(&csv, "\n", 1, on_cell, on_row, export);
	}
	csv_free(&csv);
	return export->row_ended;
}

static bool is_header(const Export *export)
{
	for (Words name = export->required; *name; name++) {
		size_t i = 0;
		while (i < export->cells.n && !str_eq_nocase(export->cells.at[i], str(*name)))
			i++;
		if (i == export->cells.n)
			return false;
	}
	return true;
}

static void take_header(Export *export)
{
	Buf name = {0};
	map_release(&export->columns);
	export->places.n = 0;
	export->width = export->cells.n;
	for (size_t i = 0; i < export->cells.n; i++) {
		name.n = 0;
		buf_add_lower(&name, export->cells.at[i]);
		if (map_intern(&export->columns, buf_str(&name)) == export->places.n)
			PUSH(export->places, i);
		if (is_one_of(buf_str(&name), export->required))
			export->needed = i + 1;
	}
	buf_release(&name);
}

static void release(Export *export)
{
	map_release(&export->columns);
	arena_release(&export->text);
	free(export->places.at);
	free(export->cells.at);
}

static Export at_header(Input *input, Words required)
{
	Export export = {.input = input, .required = required, .lines = lines_of(input)};
	export.separator = find_header(&export.lines, required);
	if (export.separator && read_cells(&export) && is_header(&export))
		take_header(&export);
	return export;
}

bool has_header(Input *input, Words required)
{
	Export export = at_header(input, required);
	release(&export);
	return export.width > 0;
}

/* Nsight Compute follows the locale, and so does a spreadsheet that saves a file again. */
static DecimalMark likelier_mark(Input *input, Words required)
{
	Export export = at_header(input, required);
	size_t points = 0, commas = 0;
	for (size_t row = 0; row < ROWS_THAT_SHOW_THE_MARK && read_cells(&export); row++) {
		for (size_t i = 0; i < export.cells.n; i++) {
			if (is_written_number(export.cells.at[i], DECIMAL_POINT))
				points++;
			if (is_written_number(export.cells.at[i], DECIMAL_COMMA))
				commas++;
		}
	}
	release(&export);
	bool tie_after_semicolons = commas == points && export.separator == ';';
	return commas > points || tie_after_semicolons ? DECIMAL_COMMA : DECIMAL_POINT;
}

void export_open(Export *export, Input *input, Words required)
{
	*export = at_header(input, required);
	if (!export->width)
		refuse(input, "no header with the column \"%s\"", *required);
	export->mark =
	    input->decimal < 0 ? likelier_mark(input, required) : (DecimalMark)input->decimal;
}

/* Some programs leave out a row's empty cells at the end, but then after a separator. */
static bool is_cut_off(const Export *export)
{
	Str text = export->input->text;
	if (export->lines.rest.n || is_space(text.p[text.n - 1]) || export->cells.n >= export->width)
		return false;
	return export->cells.n <= export->needed || LAST(export->cells).n;
}

static size_t filled_cells(const Export *export)
{
	size_t filled = 0;
	for (size_t i = 0; i < export->cells.n; i++)
		if (export->cells.at[i].n)
			filled++;
	return filled;
}

bool export_next(Export *export)
{
	while (str_trim(export->lines.rest).n) {
		if (!read_cells(export))
			refuse(export->input, "the file ends within a quoted cell");
		bool is_remark =
		    str_starts(export->cells.at[0], "==") || str_starts(export->cells.at[0], "# ");
		if (is_remark || !filled_cells(export))
			continue;
		if (is_header(export))
			take_header(export);
		else if (is_cut_off(export))
			refuse(export->input, "the last row is cut off");
		else if (export->cells.n < export->needed || filled_cells(export) == 1)
			export->strays++;
		else if (export->cells.n > export->width && export->cells.at[export->width].n)
			refuse(export->input, "%zu cells under a header of %zu", export->cells.n,
			       export->width);
		else
			return true;
	}
	return false;
}

void export_close(Export *export)
{
	if (export->strays)
		warn_at((Place){export->input->path, 0}, "passed over %zu line%s that fit no column",
		        export->strays, plural(export->strays));
	release(export);
}

Str export_text(const Export *export, const char *header)
{
	size_t column = map_find(&export->columns, str(header));
	if (column == NOT_FOUND || export->places.at[column] >= export->cells.n)
		return STR("");
	return export->cells.at[export->places.at[column]];
}

double export_number(const Export *export, const char *header)
{
	Str cell = export_text(export, header);
	return !cell.n || is_placeholder(cell) ? NAN
	                                       : printed_number(export->input, cell, export->mark);
}

json_t *export_object(const Export *export)
{
	json_t *object = json_object();
	Buf number = {0};
	for (size_t i = 0; i < export->columns.keys.n; i++) {
		const char *header = export->columns.keys.at[i].p;
		Str cell = export_text(export, header);
		number.n = 0;
		if (written_number(&number, cell, export->mark))
			cell = buf_str(&number);
		json_object_set_new(object, header, json_stringn(cell.p, cell.n));
	}
	buf_release(&number);
	return object;
}
