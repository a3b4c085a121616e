#include "known_csv.h"

#include "grid/commonmark.h"
#include "grid/csv.h"

enum { ROWS_THAT_SHOW_THE_MARK = 200 };

/* Each word of each field, for a quick test of whether a text can have them. */
static Strings words_of(Words fields, Arena *text)
{
	Strings words = {0};
	for (; *fields; fields++)
		for (Str rest = str(*fields); rest.n;)
			PUSH(words, arena_copy(text, str_cut(&rest, '_')).p);
	return words;
}

static bool has_required_words(const KnownCsv *csv, Str line)
{
	for (size_t i = 0; i < csv->required_words.n; i++)
		if (!str_find_nocase(line, csv->required_words.at[i]))
			return false;
	return true;
}

static char commonest_separator(Str line)
{
	char best = ',';
	for (const char *separator = ";\t|"; *separator; separator++)
		if (str_count(line, *separator) > str_count(line, best))
			best = *separator;
	return best;
}

/* False at the end of the text, which may be within a quoted cell. */
static bool read_cells(KnownCsv *csv)
{
	CsvReader reader;
	document_release(&csv->row_text);
	csv_open(&reader, &csv->row_text, csv->lines.rest, csv->separator);
	reader.line = csv->lines.number;
	bool is_whole = csv_next(&reader, &csv->row);
	csv_close(&reader);
	while (csv->lines.number < reader.line && next_line(&csv->lines))
		continue;
	return is_whole;
}

static bool is_header(const KnownCsv *csv)
{
	Map fields = {0};
	Buf field = {0};
	for (size_t i = 0; i < csv->row.n; i++) {
		field.n = 0;
		snake_case(&field, csv->row.cells[i]);
		map_intern(&fields, buf_str(&field));
	}
	Words lacking = csv->required;
	while (*lacking && map_find(&fields, str(*lacking)) != NOT_FOUND)
		lacking++;
	map_release(&fields);
	buf_release(&field);
	return !*lacking;
}

static void take_header(KnownCsv *csv)
{
	Buf field = {0};
	map_release(&csv->fields);
	csv->headers.n = 0;
	for (size_t i = 0; i < csv->row.n; i++) {
		PUSH(csv->headers, arena_copy(&csv->header_text, csv->row.cells[i]));
		field.n = 0;
		snake_case(&field, csv->row.cells[i]);
		while (map_intern(&csv->fields, buf_str(&field)) != i)
			buf_printf(&field, "_%zu", i + 1);
		if (is_one_of(buf_str(&field), csv->required))
			csv->needed = i + 1;
	}
	buf_release(&field);
}

static void find_header(KnownCsv *csv)
{
	for (size_t i = 0; i < csv->required_words.n; i++)
		if (!text_may_have(csv->input, csv->required_words.at[i]))
			return;
	for (Lines at = csv->lines; next_line(&at); csv->lines = at) {
		bool is_markdown = str_find(at.line, "|") && is_delimiter_row(peek_line(&at));
		if (is_markdown || !has_required_words(csv, at.line))
			continue;
		csv->separator = commonest_separator(at.line);
		if (read_cells(csv) && is_header(csv)) {
			take_header(csv);
			return;
		}
		at = csv->lines;
	}
}

/* It has no headers if the text has no such line. */
static KnownCsv at_header(Input *input, Words required)
{
	KnownCsv csv = {.input = input,
	                .row_text.file = input->path,
	                .required = required,
	                .lines = lines_of(input)};
	csv.required_words = words_of(required, &csv.header_text);
	find_header(&csv);
	return csv;
}

static void release(KnownCsv *csv)
{
	map_release(&csv->fields);
	arena_release(&csv->header_text);
	document_release(&csv->row_text);
	free(csv->required_words.at);
	free(csv->headers.at);
}

bool has_csv_header(Input *input, Words required)
{
	KnownCsv csv = at_header(input, required);
	release(&csv);
	return csv.headers.n > 0;
}

bool first_row_is(Input *input, Words required, bool (*is_wanted)(const KnownCsv *csv))
{
	KnownCsv csv = at_header(input, required);
	bool wanted = csv.headers.n && read_cells(&csv) && is_wanted(&csv);
	release(&csv);
	return wanted;
}

/* JMH and Nsight Compute follow the locale, and so does a spreadsheet that saves a file again. */
static DecimalMark likelier_mark(Input *input, Words required)
{
	KnownCsv csv = at_header(input, required);
	size_t points = 0, commas = 0;
	for (size_t row = 0; row < ROWS_THAT_SHOW_THE_MARK && read_cells(&csv); row++) {
		for (size_t i = 0; i < csv.row.n; i++) {
			if (is_written_number(csv.row.cells[i], DECIMAL_POINT))
				points++;
			if (is_written_number(csv.row.cells[i], DECIMAL_COMMA))
				commas++;
		}
	}
	release(&csv);
	bool tie_after_semicolons = commas == points && csv.separator == ';';
	return commas > points || tie_after_semicolons ? DECIMAL_COMMA : DECIMAL_POINT;
}

void known_csv_open(KnownCsv *csv, Input *input, Words required)
{
	*csv = at_header(input, required);
	if (!csv->headers.n)
		refuse(input, "no header with the column \"%s\"", *required);
	csv->mark = input->decimal < 0 ? likelier_mark(input, required) : (DecimalMark)input->decimal;
}

/* Some programs leave out a row's empty cells at the end, but then after a separator or a
 * closing quote. */
static bool is_cut_off(const KnownCsv *csv)
{
	Str text = csv->input->text;
	if (csv->lines.rest.n || is_space(text.p[text.n - 1]) || csv->row.n >= csv->headers.n)
		return false;
	return csv->row.n <= csv->needed || (csv->row.cells[csv->row.n - 1].n && !str_ends(text, "\""));
}

static void note_stray(KnownCsv *csv)
{
	if (!csv->crash.n && is_crash_line(csv->lines.line))
		csv->crash = str_trim(csv->lines.line);
	else
		csv->strays++;
}

bool known_csv_next(KnownCsv *csv)
{
	while (str_trim(csv->lines.rest).n) {
		if (!read_cells(csv))
			refuse(csv->input, "the file ends within a quoted cell");
		size_t width = csv->headers.n;
		bool is_remark = str_starts(csv->row.cells[0], "==") || str_starts(csv->row.cells[0], "# ");
		if (is_remark || !filled_cells(&csv->row))
			continue;
		if (has_required_words(csv, csv->lines.line) && is_header(csv))
			take_header(csv);
		else if (is_cut_off(csv))
			refuse(csv->input, "the last row is cut off");
		else if (csv->row.n < csv->needed || filled_cells(&csv->row) == 1)
			note_stray(csv);
		else if (csv->row.n > width && csv->row.cells[width].n)
			refuse(csv->input, "%zu cells under a header of %zu", csv->row.n, width);
		else
			return true;
	}
	return false;
}

void known_csv_close(KnownCsv *csv)
{
	if (csv->strays)
		warn_at((Place){csv->input->path, 0}, "passed over %zu line%s that fit no column",
		        csv->strays, plural(csv->strays));
	if (csv->crash.n)
		write_failure(csv->input, STR(WHOLE_RUN), csv->crash);
	release(csv);
}

Str cell_text(const KnownCsv *csv, const char *field)
{
	size_t column = map_find(&csv->fields, str(field));
	return column < csv->row.n ? csv->row.cells[column] : STR("");
}

double cell_number(const KnownCsv *csv, const char *field)
{
	Str cell = cell_text(csv, field);
	return is_placeholder(cell) ? NAN : printed_number(csv->input, cell, csv->mark);
}

json_t *row_object(const KnownCsv *csv)
{
	json_t *object = json_object();
	Buf number = {0};
	for (size_t i = 0; i < csv->headers.n; i++) {
		const char *field = csv->fields.keys.at[i].p;
		Str cell = cell_text(csv, field);
		number.n = 0;
		if (written_number(&number, cell, csv->mark))
			cell = buf_str(&number);
		if (csv->headers.at[i].n)
			json_object_set_new(object, field, json_stringn(cell.p, cell.n));
	}
	buf_release(&number);
	return object;
}
