#include "charts.h"

#include "comparison/comparison.h"

enum { MARKED_POINTS = 200, LONGEST_LABEL = 240 /* pixels */ };

void write_title(Book *book, Cell cell, const char *title, double width)
{
	book_check(worksheet_set_column(cell.sheet, cell.column, cell.column, width, NULL));
	book_write_text(book, cell, str(title), book->styles[STYLE_HEADER]);
}

void write_name(ChartSheets *sheets, Cell cell, size_t pair)
{
	size_t start = pair ? sheets->name_ends.at[pair - 1] : 0;
	Str name = {buf_str(&sheets->names).p + start, sheets->name_ends.at[pair] - start};
	book_write_text(sheets->book, cell, name, NULL);
}

void write_value(const Book *book, Cell cell, double value)
{
	book_write_number(cell, value, book_number_style(book, value));
}

/* False at the end. */
static bool next_comparison(Table *table)
{
	while (table_next(table))
		if (is_comparison(&table->record))
			return true;
	return false;
}

static Str metric_of(ChartSheets *sheets, const Record *record)
{
	return field_text(record_get(record, "metric"), &sheets->book->scratch);
}

static void gather_rows(ChartSheets *sheets, Table *table)
{
	for (table_rewind(table); next_comparison(table);) {
		size_t start = sheets->names.n;
		pairs_add_values(&sheets->pairs, &table->record);
		describe_identity(&sheets->names, &table->record);
		buf_puts(&sheets->names, sheets->names.n > start ? " " : "");
		buf_add(&sheets->names, metric_of(sheets, &table->record));
		PUSH(sheets->name_ends, sheets->names.n);
	}
}

static void gather_labels(ChartSheets *sheets, Table *table)
{
	const Pairs *pairs = &sheets->pairs;
	RowNames names = {0};
	table_rewind(table);
	for (size_t i = 0; next_comparison(table); i++)
		if (pair_has_ratio(&pairs->rows.at[i]))
			row_names_add(&names, &table->record, NULL, metric_of(sheets, &table->record));
	ShortNames brief = short_names_for(&names, NULL, pairs->with_ratio);
	sheets->labels = xcalloc(pairs->rows.n, sizeof *sheets->labels);
	for (size_t i = 0, named = 0; i < pairs->rows.n; i++)
		if (pair_has_ratio(&pairs->rows.at[i]))
			sheets->labels[i] = short_name_within(&brief, named++, LONGEST_LABEL);
	row_names_release(&names);
}

void write_chart_sheets(Book *book, Table *table)
{
	if (!feed_saw(&table->feed, "ratio") || !feed_saw(&table->feed, "baseline") ||
	    !feed_saw(&table->feed, "candidate"))
		return;
	ChartSheets sheets = {.book = book};
	gather_rows(&sheets, table);
	size_t charted = sheets.pairs.with_ratio, left_out = sheets.pairs.rows.n - charted;
	if (charted > MAX_ROWS || left_out > MAX_ROWS) {
		warn("%zu comparisons do not fit on a sheet, so there are no charts", charted + left_out);
	} else if (charted) {
		if (charted <= MARKED_POINTS)
			gather_labels(&sheets, table);
		word_left_out(&sheets);
		write_plots(&sheets);
		if (left_out)
			write_left_out_rows(&sheets);
	}
	pairs_release(&sheets.pairs);
	free(sheets.left_out.at);
	buf_release(&sheets.names);
	free(sheets.name_ends.at);
	free(sheets.labels);
}
