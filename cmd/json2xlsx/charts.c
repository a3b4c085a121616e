/* For comparisons: the ratios in rising order, candidate against baseline, and the rows that are in
 * neither chart. */
#include <math.h>

#include "book.h"
#include "chart/pairs.h"
#include "plot.h"
#include "records/comparison.h"
#include "stats/summary.h"

#define LEFT_OUT_SHEET "No ratio"

/* The columns of the S-curve's sheet. */
enum { RANK, NAME, RATIO, PARITY, OLD_VALUE, NEW_VALUE, STATISTIC = NEW_VALUE + 2, VALUE };
enum { LEFT_OUT = VALUE + 2, LABEL = LEFT_OUT + 2 };

enum {
	STATISTICS = 5,
	LEFT_OUT_LINES = 6,
	MAX_POINTS = 1048575,
	MARKED_POINTS = 200,
	LONGEST_LABEL = 240, /* pixels */
};

enum { NUMBER_WIDTH = 12, NAME_WIDTH = 50, SENTENCE_WIDTH = 80 };

typedef struct {
	Book *book;
	Pairs pairs;
	Strings left_out; /* lines that say which rows have no ratio; none if all have */
	Buf names;        /* of the rows, one after another */
	Sizes name_ends;
	const char **labels; /* short names by row, where the axis has room for them; else NULL */
} ChartSheets;

static void write_title(Book *book, Cell cell, const char *title, double width)
{
	book_check(worksheet_set_column(cell.sheet, cell.column, cell.column, width, NULL));
	book_write_text(book, cell, str(title), book->styles[STYLE_HEADER]);
}

static void word_left_out(ChartSheets *sheets)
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

/* The line that belongs in the cell's row, if there is one. */
static void write_left_out_line(const ChartSheets *sheets, Cell cell)
{
	if (cell.row >= sheets->left_out.n)
		return;
	book_check(worksheet_set_column(cell.sheet, cell.column, cell.column, SENTENCE_WIDTH, NULL));
	book_write_text(sheets->book, cell, str(sheets->left_out.at[cell.row]),
	                cell.row ? NULL : sheets->book->styles[STYLE_DOUBTFUL]);
}

static const char *chart_title(const ChartSheets *sheets, const char *title)
{
	return sheets->left_out.n ? keepf("%s (%s)", title, pairs_coverage(&sheets->pairs)) : title;
}

static void write_statistic(Book *book, lxw_worksheet *sheet, lxw_row_t row, const Doubles *sorted)
{
	size_t n = sorted->n;
	const struct {
		const char *name, *function;
		double value;
	} statistics[STATISTICS] = {
	    {"count", "COUNT", (double)n},
	    {"min", "MIN", sorted->at[0]},
	    {"max", "MAX", sorted->at[n - 1]},
	    {"median", "MEDIAN", quantile_of_sorted(sorted->at, n, 0.5)},
	    {"geomean", "GEOMEAN", geomean_of(sorted->at, n)},
	};
	book_write_text(book, (Cell){sheet, row, STATISTIC}, str(statistics[row - 1].name), NULL);
	book_write_formula(
	    (Cell){sheet, row, VALUE}, keepf("=%s(C2:C%zu)", statistics[row - 1].function, n + 1),
	    statistics[row - 1].value, book->styles[row == 1 ? STYLE_WHOLE : STYLE_SMALL]);
}

static void write_name(ChartSheets *sheets, Cell cell, size_t pair)
{
	size_t start = pair ? sheets->name_ends.at[pair - 1] : 0;
	Str name = {buf_str(&sheets->names).p + start, sheets->name_ends.at[pair] - start};
	book_write_text(sheets->book, cell, name, NULL);
}

static void write_value(const Book *book, Cell cell, double value)
{
	book_write_number(cell, value, book_number_style(book, value));
}

static void write_point(ChartSheets *sheets, lxw_worksheet *sheet, lxw_row_t row, size_t number)
{
	Book *book = sheets->book;
	const Pair *pair = &sheets->pairs.rows.at[number];
	book_write_number((Cell){sheet, row, RANK}, row, NULL);
	write_name(sheets, (Cell){sheet, row, NAME}, number);
	book_write_number((Cell){sheet, row, RATIO}, pair->ratio,
	                  book->styles[pair->ratio < 0.01 ? STYLE_TINY : STYLE_SMALL]);
	book_write_number((Cell){sheet, row, PARITY}, 1, NULL);
	write_value(book, (Cell){sheet, row, OLD_VALUE}, pair->baseline);
	write_value(book, (Cell){sheet, row, NEW_VALUE}, pair->candidate);
	if (sheets->labels)
		book_write_text(book, (Cell){sheet, row, LABEL}, str(sheets->labels[number]), NULL);
}

static void write_curve_cells(ChartSheets *sheets, lxw_worksheet *sheet)
{
	Book *book = sheets->book;
	size_t n = sheets->pairs.with_ratio;
	Ranked *order = pairs_by_ratio(&sheets->pairs);
	Doubles ratios = {xcalloc(n, sizeof(double)), n, n};
	for (size_t i = 0; i < n; i++)
		ratios.at[i] = order[i].value;
	Words titles = WORDS("rank", "name", "ratio", "parity", "baseline", "candidate");
	for (lxw_col_t column = RANK; titles[column]; column++)
		write_title(book, (Cell){sheet, 0, column}, titles[column],
		            column == NAME ? NAME_WIDTH : NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, STATISTIC}, "statistic", NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, VALUE}, "of ratio", NUMBER_WIDTH);
	if (sheets->labels)
		write_title(book, (Cell){sheet, 0, LABEL}, "label", NAME_WIDTH);
	write_left_out_line(sheets, (Cell){sheet, 0, LEFT_OUT});
	worksheet_freeze_panes(sheet, 1, 0);
	for (lxw_row_t row = 1; row <= n || row <= STATISTICS; row++) {
		if (row <= n)
			write_point(sheets, sheet, row, order[row - 1].index);
		if (row <= STATISTICS)
			write_statistic(book, sheet, row, &ratios);
		write_left_out_line(sheets, (Cell){sheet, row, LEFT_OUT});
	}
	free(ratios.at);
	free(order);
}

static lxw_worksheet *write_curve(ChartSheets *sheets)
{
	size_t n = sheets->pairs.with_ratio;
	lxw_worksheet *sheet = book_add_sheet(sheets->book, "S-curve");
	write_curve_cells(sheets, sheet);
	bool is_named = sheets->labels != NULL;
	double height = is_named ? 2.2 : 1.4;
	lxw_col_t x = is_named ? LABEL : RANK;
	lxw_chart *chart =
	    plot_new(sheets->book, LXW_CHART_LINE, chart_title(sheets, "Ratios in rising order"),
	             is_named ? NULL : "rank", "candidate / baseline");
	lxw_chart_series *ratios = plot_add_series(chart, "ratio", sheet, x, RATIO, n);
	plot_as_line(ratios);
	if (is_named) {
		plot_mark_points(ratios);
		chart_axis_set_num_font(chart->x_axis, &(lxw_chart_font){.size = 8, .rotation = -45});
	}
	plot_as_parity(plot_add_series(chart, "parity (1.0)", sheet, x, PARITY, n));
	book_check(worksheet_insert_chart_opt(sheet, STATISTICS + 2, STATISTIC, chart,
	                                      &(lxw_chart_options){.x_scale = 1.7, .y_scale = height}));
	return sheet;
}

static void write_scatter(const ChartSheets *sheets, const lxw_worksheet *points)
{
	enum { ENDS_COLUMN = 0, CHART_COLUMN = 2, WIDEST_LINEAR = 30 };
	Book *book = sheets->book;
	Extent values = sheets->pairs.values;
	lxw_worksheet *sheet = book_add_sheet(book, "Scatter");
	bool logarithmic = values.least > 0 && values.most / values.least > WIDEST_LINEAR;
	double ends[] = {values.least, values.most};
	lxw_chart *chart =
	    plot_new(book, LXW_CHART_SCATTER, chart_title(sheets, "Candidate against baseline"),
	             "baseline", "candidate");
	lxw_chart_axis *axes[] = {chart->x_axis, chart->y_axis};
	for (size_t i = 0; logarithmic && i < COUNT(axes); i++) {
		ends[0] = pow(10, floor(log10(values.least)));
		ends[1] = pow(10, ceil(log10(values.most)));
		chart_axis_set_log_base(axes[i], 10);
		chart_axis_set_min(axes[i], ends[0]);
		chart_axis_set_max(axes[i], ends[1]);
		chart_axis_set_crossing(axes[i], ends[0]);
	}
	write_title(book, (Cell){sheet, 0, ENDS_COLUMN}, "parity line", NUMBER_WIDTH);
	for (lxw_row_t row = 0; row < LEFT_OUT_LINES; row++) {
		if (row && row <= COUNT(ends))
			write_value(book, (Cell){sheet, row, ENDS_COLUMN}, ends[row - 1]);
		write_left_out_line(sheets, (Cell){sheet, row, CHART_COLUMN});
	}
	plot_mark_points(plot_add_series(chart, "comparisons", points, OLD_VALUE, NEW_VALUE,
	                                 sheets->pairs.with_ratio));
	plot_as_parity(plot_add_series(chart, "candidate = baseline", sheet, ENDS_COLUMN, ENDS_COLUMN,
	                               COUNT(ends)));
	book_check(worksheet_insert_chart_opt(sheet, (lxw_row_t)sheets->left_out.n, CHART_COLUMN, chart,
	                                      &(lxw_chart_options){.x_scale = 1.4, .y_scale = 1.9}));
}

static void write_left_out_rows(ChartSheets *sheets)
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
	for (table_return(table, (TableMark){0}); next_comparison(table);) {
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
	table_return(table, (TableMark){0});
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
	if (charted > MAX_POINTS || left_out > MAX_POINTS) {
		warn("%zu comparisons do not fit on a sheet, so there are no charts", charted + left_out);
	} else if (charted) {
		if (charted <= MARKED_POINTS)
			gather_labels(&sheets, table);
		word_left_out(&sheets);
		write_scatter(&sheets, write_curve(&sheets));
		if (left_out)
			write_left_out_rows(&sheets);
	}
	pairs_release(&sheets.pairs);
	free(sheets.left_out.at);
	buf_release(&sheets.names);
	free(sheets.name_ends.at);
	free(sheets.labels);
}
