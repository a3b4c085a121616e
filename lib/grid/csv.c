#include "grid/csv.h"

static void on_cell(void *bytes, size_t size, void *context)
{
	CsvReader *reader = context;
	document_add_cell(reader->document, size ? (Str){bytes, size} : STR(""), reader->line);
}

static void on_row(int terminator, void *context)
{
	(void)terminator;
	((CsvReader *)context)->row_ended = true;
}

static int is_blank(unsigned char c)
{
	return c == ' ';
}

void csv_open(CsvReader *reader, Document *document, Str text, char separator)
{
	*reader = (CsvReader){.rest = text, .document = document};
	csv_init(&reader->parser, 0);
	csv_set_delim(&reader->parser, (unsigned char)separator);
	csv_set_space_func(&reader->parser, is_blank);
}

static void feed(CsvReader *reader, Str text)
{
	/* libcsv grows its buffer by this much, so a long cell takes linear time only if it doubles. */
	csv_set_blk_size(&reader->parser, csv_get_buffer_size(&reader->parser) + text.n + 1);
	if (csv_parse(&reader->parser, text.p, text.n, on_cell, on_row, reader) != text.n)
		die("out of memory");
}

/* libcsv counts no lines, so it is fed one at a time. */
bool csv_next(CsvReader *reader, GridRow *row)
{
	size_t first_line = 0;
	reader->row_ended = false;
	while (reader->rest.n && !reader->row_ended) {
		const char *start = reader->rest.p;
		reader->line++;
		if (str_trim(str_cut_line(&reader->rest)).n && !first_line)
			first_line = reader->line;
		feed(reader, str_between(start, reader->rest.p));
	}
	if (!reader->row_ended)
		feed(reader, STR("\n"));
	if (!reader->row_ended && first_line)
		reader->unclosed_line = first_line;
	*row = document_end_row(reader->document, first_line);
	return reader->row_ended;
}

void csv_close(CsvReader *reader)
{
	csv_free(&reader->parser);
}
