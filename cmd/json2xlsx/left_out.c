/* The comparisons that have no ratio, and so are in no chart. */
#include "charts.h"

#define LEFT_OUT_SHEET "No ratio"

void word_left_out(ChartSheets *sheets)
{
	const Pairs *pairs = &sheets->pairs;
	size_t left = pairs->rows.n - pairs->with_ratio;
	if (!left)
		return;
	PUSH(sheets->left_out,
	     keepf("Not in the chart: %zu of %zu rows, with no ratio. The sheet \"" LEFT_OUT_SHEET
	           "\" lists them.",
	           left, pairs->rows.n));
	Ranked *order = pairs_reasons_by_count(pairs);
	for (size_t i = 0; left && sheets->left_out.n + 1 < LEFT_OUT_LINES; i++) {
		size_t count = pairs->reason_counts.at[order[i].index];
		PUSH(sheets->left_out, keepf("%zu: %s", count, pairs->reasons.keys.at[order[i].index].p));
		left -= count;
	}
	if (left)
		PUSH(sheets->left_out, keepf("%zu: other reasons", left));
	free(order);
}

void write_left_out_line(const ChartSheets *sheets, Cell cell)
{
	if (cell.row >= sheets->left_out.n)
		return;
	book_check(worksheet_set_column(cell.sheet, cell.column, cell.column, SENTENCE_WIDTH, NULL));
	book_write_text(sheets->book, cell, str(sheets->left_out.at[cell.row]),
	                cell.row ? NULL : sheets->book->styles[STYLE_DOUBTFUL]);
}

const char *chart_title(const ChartSheets *sheets, const char *title)
{
	return sheets->left_out.n ? keepf("%s (%s)", title, pairs_coverage(&sheets->pairs)) : title;
}

void write_left_out_rows(ChartSheets *sheets)
{
	enum { WHO, OLD, NEW, WHY };
	Book *book = sheets->book;
	lxw_worksheet *sheet = book_add_sheet(book, LEFT_OUT_SHEET);
	write_title(book, (Cell){sheet, 0, WHO}, "name", NAME_WIDTH);
	write_title(book, (Cell){sheet, 0, OLD}, "baseline", NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, NEW}, "candidate", NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, WHY}, "reason", SENTENCE_WIDTH);
	worksheet_freeze_panes(sheet, 1, 0);
	lxw_row_t row = 0;
	for (size_t i = 0; i < sheets->pairs.rows.n; i++) {
		const Pair *pair = &sheets->pairs.rows.at[i];
		if (pair_has_ratio(pair))
			continue;
		write_name(sheets, (Cell){sheet, ++row, WHO}, i);
		write_value(book, (Cell){sheet, row, OLD}, pair->baseline);
		write_value(book, (Cell){sheet, row, NEW}, pair->candidate);
		book_write_text(book, (Cell){sheet, row, WHY}, sheets->pairs.reasons.keys.at[pair->reason],
		                NULL);
	}
}
