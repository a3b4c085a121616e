/* Text whose cells are set apart by a separator, or lined up with spaces. */
#include "base/arithmetic.h"
#include "grid/aligned.h"
#include "grid/blocks.h"
#include "grid/csv.h"
#include "text/numeral.h"
#include "units/grammar.h"

/* A cell may have many lines, and under a wrong separator a quote may never close. */
enum { MAX_SAMPLE_BYTES = 1 << 20 };
/* A longer text that speaks of time is prose. */
enum { MAX_HEADER_WORDS = 3, MAX_TITLE_WORDS = 8 };

/* In the order that settles a tie: a comma may be a decimal mark, and a space part of a cell. */
static const Words separators = WORDS("\t", ";", ",", "|", "│", "  ", " ");

static GridRows separated_rows(Document *document, Str text, char separator, bool is_sample)
{
	GridRows rows = {0};
	CsvReader reader;
	csv_open(&reader, document, text, separator);
	for (GridRow row; !(is_sample && rows.n == SAMPLE_ROWS) && csv_next(&reader, &row);)
		add_unless_rule(&rows, row);
	if (reader.unclosed_line && !is_sample)
		die_at((Place){document->file, reader.unclosed_line}, "a quote is not closed");
	csv_close(&reader);
	return rows;
}

static GridRows rows_of(Document *document, Str text, const char *separator, bool is_sample)
{
	if (is_sample)
		text.n = size_min(text.n, MAX_SAMPLE_BYTES);
	if (*separator == ' ' || !is_ascii(*separator))
		return aligned_rows(document, text, separator, is_sample);
	return separated_rows(document, text, *separator, is_sample);
}

/* How the start of a text falls into cells under one separator. */
typedef struct {
	const char *separator;
	double even_share; /* of the rows, those of the usual width */
	bool is_table;
	bool has_sentences; /* in its header */
} Sample;

static bool names_metric(const GridRow *row)
{
	for (size_t i = 0; i < row->n; i++)
		if (meaning_of(row->cells[i])->better && str_count(row->cells[i], ' ') < MAX_HEADER_WORDS)
			return true;
	return false;
}

static bool has_number(const GridRow *row)
{
	for (size_t i = 0; i < row->n; i++)
		if (is_numeric_cell(row->cells[i]) || (row->n > 1 && is_digit(*row->cells[i].p)))
			return true;
	return false;
}

static Sample sample_with(const char *file, Str text, const char *separator)
{
	Document scratch = {.file = file};
	GridRows rows = rows_of(&scratch, text, separator, true);
	size_t even, width = usual_width(rows, &even), with_numbers = 0;
	size_t first = rows.n ? first_table_row(rows) : 0;
	for (size_t i = first + 1; i < rows.n; i++)
		if ((rows.at[i].n == width || (rows.at[i].n == width + 1 && *separator != ' ')) &&
		    has_number(&rows.at[i]))
			with_numbers++;
	Sample sample = {separator, rows.n ? (double)even / (double)rows.n : 0, with_numbers > 0,
	                 false};
	for (size_t i = 0; rows.at && i < rows.at[first].n; i++)
		sample.has_sentences |= str_count(rows.at[first].cells[i], ' ') > MAX_TITLE_WORDS;
	/* Prose has spaces and lines, so those must do more than commas to make a table. */
	if (width == 1 || !rows.at || strcmp(separator, " ") == 0)
		sample.is_table &= !first && with_numbers + 1 == rows.n;
	else if (*separator == ' ')
		sample.is_table &= with_numbers * 2 >= rows.n - first - 1;
	else
		sample.is_table =
		    (with_numbers || names_metric(&rows.at[first])) && even * 2 >= rows.n - first;
	free(rows.at);
	document_release(&scratch);
	return sample;
}

static bool is_likelier(Sample a, Sample b)
{
	if (a.is_table != b.is_table)
		return a.is_table;
	return a.even_share > b.even_share && (a.is_table || *a.separator != ' ');
}

static Sample best_sample(const char *file, Str text)
{
	Sample best = sample_with(file, text, separators[0]);
	for (Words next = separators + 1; *next && !(best.is_table && best.even_share == 1); next++) {
		Sample other = sample_with(file, text, *next);
		if (is_likelier(other, best))
			best = other;
	}
	return best;
}

bool is_sheet(const char *file, Str text)
{
	return best_sample(file, text).is_table;
}

bool is_even_sheet(const char *file, Str text)
{
	Sample sample = best_sample(file, text);
	/* Two lines of prose often have as many commas or gaps. */
	return sample.is_table && sample.even_share == 1 && *sample.separator != '|' &&
	       (*sample.separator == '\t' || !sample.has_sentences);
}

/* Whether two neighbouring cells read as one number, as 1 and 200 do. */
static bool has_split_number(const GridRow *row)
{
	Buf joined = {0};
	bool found = false;
	for (size_t i = 1; i < row->n; i++) {
		joined.n = 0;
		buf_printf(&joined, "%.*s,%.*s", STR_ARG(row->cells[i - 1]), STR_ARG(row->cells[i]));
		found |= is_written_number(buf_str(&joined), DECIMAL_POINT);
	}
	buf_release(&joined);
	return found;
}

/* A row may end in a separator. If only some do, a comma may have cut a number in two. */
static void check_widths(const Grid *grid)
{
	bool is_uneven = false;
	for (size_t i = 1; i < grid->rows.n; i++)
		is_uneven |= grid->rows.at[i].n != grid->rows.at->n;
	for (size_t i = 0; i < grid->rows.n; i++) {
		const GridRow *row = &grid->rows.at[i];
		size_t width = grid->header.n;
		if (row->n <= width)
			continue;
		GridRow extra = {row->cells + width, row->n - width, row->line};
		bool is_split = grid->separator == ',' && is_uneven && has_split_number(row);
		if (is_split || filled_cells(&extra))
			die_at((Place){grid->file, row->line}, "the row has %zu cells and the header %zu%s",
			       row->n, width, is_split ? "; put quotes around a number with commas" : "");
	}
}

void read_sheet(Document *document, Str text)
{
	Str rest = text, first = str_cut_line(&rest);
	bool is_declared = (str_take(&first, "sep=") || str_take(&first, "\"sep=")) && first.n;
	const char *separator =
	    is_declared ? keep((Str){first.p, 1}) : best_sample(document->file, text).separator;
	GridRows rows = rows_of(document, text, separator, false);
	if (is_declared && rows.n > 1)
		memmove(rows.at, rows.at + 1, --rows.n * sizeof *rows.at);
	size_t count, width = usual_width(rows, &count);
	bool ends_in_figure = rows.n && LAST(rows).n == 1 && str_find(*LAST(rows).cells, ": ");
	if (rows.n && LAST(rows).n < width && !ends_in_figure && *separator != ' ' &&
	    !is_space(text.p[text.n - 1]))
		die_at((Place){document->file, LAST(rows).line},
		       "the row has %zu cells and the header %zu; is the file cut off?", LAST(rows).n,
		       width);
	size_t before = document->grids.n;
	add_blocks(document, rows, &(Grid){.kind = GRID_SHEET, .separator = *separator});
	for (size_t i = before; i < document->grids.n; i++)
		check_widths(&document->grids.at[i]);
}
