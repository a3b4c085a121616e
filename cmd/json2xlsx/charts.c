/* The sheets for comparisons: the answer, the ratios in rising order, candidate against baseline,
 * and the rows that are in neither chart. */
#include <math.h>

#include "base/utf8.h"
#include "chart/abridge.h"
#include "chart/axis.h"
#include "plot.h"
#include "report/builders.h"
#include "report/figure.h"

#define LEFT_OUT_SHEET "No ratio"

/* Of columns, in characters. */
enum { NUMBER_WIDTH = 12, NAME_WIDTH = 50, SENTENCE_WIDTH = 80 };
enum { ANSWER_WIDTH = 100, WRAP_SLACK = 15 /* that a line may leave unused */ };
enum { MOST_REASONS = 4, LEFT_OUT_LINES = MOST_REASONS + 2, STATISTICS = 5 };
enum { MARKED_POINTS = 200, MOST_CURVES = 24, LONGEST_LABEL = 240 /* pixels */ };
/* The columns of the S-curve's sheet. */
enum { RANK, NAME, RATIO, PARITY, OLD_VALUE, NEW_VALUE, STATISTIC = NEW_VALUE + 2, VALUE };
enum { LEFT_OUT = VALUE + 2, LABEL = LEFT_OUT + 2 };

typedef struct {
	Book *book;
	Findings all;
	Ranked *points;  /* the rows with a ratio, curve by curve */
	bool by_series;  /* else they are one curve */
	Strings labels;  /* of the points, where the axis has room for them */
	Strings reasons; /* why rows have no ratio */
	Buf name;
} ChartSheets;

static void write_title(Book *book, Cell cell, const char *title, double width)
{
	book_check(worksheet_set_column(cell.sheet, cell.column, cell.column, width, NULL));
	book_write_text(book, cell, str(title), book->styles[STYLE_HEADER]);
}

static void write_value(const Book *book, Cell cell, double value)
{
	book_write_number(cell, value, book_number_style(book, value));
}

static void write_name(ChartSheets *sheets, Cell cell, size_t row)
{
	sheets->name.n = 0;
	add_row_name(&sheets->name, &sheets->all.names, row, ALL_LABELS);
	book_write_text(sheets->book, cell, buf_str(&sheets->name), NULL);
}

/* A row keeps the height that it is written with, so each is given room for its wrapped lines. */
static void write_sentences(Book *book, Cell *cell, Str text, Style style)
{
	const double tallest_row = 409; /* points */
	size_t lines = utf8_width(text) / (ANSWER_WIDTH - WRAP_SLACK) + 1;
	double height = fmin(LXW_DEF_ROW_HEIGHT * (double)lines, tallest_row);
	cell->row++;
	book_check(worksheet_set_row(cell->sheet, cell->row, height, NULL));
	book_write_text(book, *cell, text, book->styles[style]);
}

/* It follows the records, so that a script finds those first, but the workbook opens on it. */
static void write_answer(ChartSheets *sheets)
{
	Book *book = sheets->book;
	Report report = {0};
	report_answer(&report, &sheets->all);
	Cell cell = {book_add_sheet(book, "Answer"), 0, 0};
	worksheet_activate(cell.sheet);
	write_title(book, cell, "answer", ANSWER_WIDTH);
	write_sentences(book, &cell, buf_str(&report.headline), STYLE_PROSE);
	for (size_t i = 0; i < report.details.n; i++)
		write_sentences(book, &cell, str(report.details.at[i]), STYLE_PROSE);
	for (size_t i = 0; i < report.cautions.n; i++)
		write_sentences(book, &cell, str(keepf("Caution: %s", report.cautions.at[i])),
		                STYLE_CAUTION);
	report_release(&report);
}

/* The line that belongs in the cell's row, if there is one. */
static void write_left_out_line(const ChartSheets *sheets, Cell cell)
{
	if (!sheets->reasons.n || cell.row > sheets->reasons.n)
		return;
	if (cell.row) {
		book_write_text(sheets->book, cell, str(sheets->reasons.at[cell.row - 1]), NULL);
		return;
	}
	size_t n = sheets->all.rows.n;
	book_check(worksheet_set_column(cell.sheet, cell.column, cell.column, SENTENCE_WIDTH, NULL));
	book_write_text(sheets->book, cell,
	                str(keepf("Not in the chart: %zu of %zu rows, with no ratio. The sheet "
	                          "\"" LEFT_OUT_SHEET "\" lists them.",
	                          n - sheets->all.with_ratio, n)),
	                sheets->book->styles[STYLE_DOUBTFUL]);
}

static void write_left_out_rows(ChartSheets *sheets)
{
	enum { WHO, OLD, NEW, WHY };
	Book *book = sheets->book;
	const Findings *all = &sheets->all;
	lxw_worksheet *sheet = book_add_sheet(book, LEFT_OUT_SHEET);
	write_title(book, (Cell){sheet, 0, WHO}, "name", NAME_WIDTH);
	write_title(book, (Cell){sheet, 0, OLD}, all->sides[BASELINE], NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, NEW}, all->sides[CANDIDATE], NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, WHY}, "reason", SENTENCE_WIDTH);
	worksheet_freeze_panes(sheet, 1, 0);
	lxw_row_t row = 0;
	for (size_t i = 0; i < all->rows.n; i++) {
		const Finding *finding = &all->rows.at[i];
		if (!finding->no_ratio)
			continue;
		write_name(sheets, (Cell){sheet, ++row, WHO}, i);
		write_value(book, (Cell){sheet, row, OLD}, finding->values[BASELINE]);
		write_value(book, (Cell){sheet, row, NEW}, finding->values[CANDIDATE]);
		book_write_text(book, (Cell){sheet, row, WHY}, all->reasons.keys.at[finding->no_ratio - 1],
		                NULL);
	}
}

static void write_statistic(Book *book, lxw_worksheet *sheet, lxw_row_t row, const double *sorted,
                            size_t n)
{
	const struct {
		const char *name, *function;
		double value;
	} statistics[STATISTICS] = {
	    {"count", "COUNT", (double)n},
	    {"min", "MIN", sorted[0]},
	    {"max", "MAX", sorted[n - 1]},
	    {"median", "MEDIAN", quantile_of_sorted(sorted, n, 0.5)},
	    {"geomean", "GEOMEAN", geomean_of(sorted, n)},
	};
	book_write_text(book, (Cell){sheet, row, STATISTIC}, str(statistics[row - 1].name), NULL);
	book_write_formula(
	    (Cell){sheet, row, VALUE}, keepf("=%s(C2:C%zu)", statistics[row - 1].function, n + 1),
	    statistics[row - 1].value, book->styles[row == 1 ? STYLE_WHOLE : STYLE_SMALL]);
}

static size_t curve_of(const ChartSheets *sheets, size_t point)
{
	return sheets->by_series ? sheets->all.rows.at[sheets->points[point].index].series : 0;
}

static void write_point(ChartSheets *sheets, lxw_worksheet *sheet, lxw_row_t row, size_t rank)
{
	Book *book = sheets->book;
	Ranked point = sheets->points[row - 1];
	const double *values = sheets->all.rows.at[point.index].values;
	book_write_number((Cell){sheet, row, RANK}, (double)rank, NULL);
	write_name(sheets, (Cell){sheet, row, NAME}, point.index);
	book_write_number((Cell){sheet, row, RATIO}, point.value,
	                  book->styles[point.value < LEAST_IN_DECIMALS ? STYLE_TINY : STYLE_SMALL]);
	book_write_number((Cell){sheet, row, PARITY}, 1, NULL);
	write_value(book, (Cell){sheet, row, OLD_VALUE}, values[BASELINE]);
	write_value(book, (Cell){sheet, row, NEW_VALUE}, values[CANDIDATE]);
	if (sheets->labels.n)
		book_write_text(book, (Cell){sheet, row, LABEL}, str(sheets->labels.at[row - 1]), NULL);
}

static void write_curve_cells(ChartSheets *sheets, lxw_worksheet *sheet)
{
	Book *book = sheets->book;
	size_t n = sheets->all.with_ratio, rank = 0;
	double *ratios = xcalloc(n, sizeof *ratios);
	for (size_t i = 0; i < n; i++)
		ratios[i] = sheets->points[i].value;
	sort_doubles(ratios, n);
	Words titles = WORDS("rank", "name", "ratio", "parity", sheets->all.sides[BASELINE],
	                     sheets->all.sides[CANDIDATE]);
	for (lxw_col_t column = RANK; titles[column]; column++)
		write_title(book, (Cell){sheet, 0, column}, titles[column],
		            column == NAME ? NAME_WIDTH : NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, STATISTIC}, "statistic", NUMBER_WIDTH);
	write_title(book, (Cell){sheet, 0, VALUE}, "of ratio", NUMBER_WIDTH);
	if (sheets->labels.n)
		write_title(book, (Cell){sheet, 0, LABEL}, "label", NAME_WIDTH);
	write_left_out_line(sheets, (Cell){sheet, 0, LEFT_OUT});
	worksheet_freeze_panes(sheet, 1, 0);
	for (lxw_row_t row = 1; row <= n || row <= STATISTICS; row++) {
		if (row > 1 && row <= n && curve_of(sheets, row - 1) != curve_of(sheets, row - 2))
			rank = 0;
		if (row <= n)
			write_point(sheets, sheet, row, ++rank);
		if (row <= STATISTICS)
			write_statistic(book, sheet, row, ratios, n);
		write_left_out_line(sheets, (Cell){sheet, row, LEFT_OUT});
	}
	free(ratios);
}

/* A series for each curve, of these columns. Returns the rows of the longest. */
static PlotRange add_curves(const ChartSheets *sheets, lxw_chart *chart, PlotRange range,
                            PlotLook look)
{
	PlotRange longest = range;
	for (size_t end = 0; range.first < sheets->all.with_ratio; range.first = end) {
		size_t curve = curve_of(sheets, range.first);
		while (end < sheets->all.with_ratio && curve_of(sheets, end) == curve)
			end++;
		range.count = end - range.first;
		plot_add_series(chart, sheets->by_series ? series_title(&sheets->all, curve) : "ratio",
		                range, look, curve);
		longest = range.count > longest.count ? range : longest;
	}
	return longest;
}

/* With how many rows are shown, unless all are. */
static const char *chart_title(const ChartSheets *sheets, const char *title)
{
	return sheets->reasons.n ? keepf("%s (%s)", title, findings_coverage(&sheets->all)) : title;
}

static lxw_worksheet *write_curve(ChartSheets *sheets)
{
	lxw_worksheet *sheet = book_add_sheet(sheets->book, "S-curve");
	write_curve_cells(sheets, sheet);
	bool is_named = sheets->labels.n > 0;
	const char *const *sides = sheets->all.sides;
	lxw_chart *chart =
	    plot_new(sheets->book, LXW_CHART_LINE, chart_title(sheets, "Ratios in rising order"),
	             is_named ? NULL : "rank", keepf("%s / %s", sides[CANDIDATE], sides[BASELINE]));
	PlotRange range = {.sheet = sheet, .x = is_named ? LABEL : RANK, .y = RATIO};
	range = add_curves(sheets, chart, range,
	                   sheets->all.with_ratio <= MARKED_POINTS ? PLOT_MARKED_LINE : PLOT_LINE);
	range.y = PARITY;
	plot_add_series(chart, "parity (1.0)", range, PLOT_PARITY, 0);
	if (is_named)
		chart_axis_set_num_font(chart->x_axis, &(lxw_chart_font){.size = 8, .rotation = -45});
	lxw_chart_options size = {.x_scale = 1.7, .y_scale = is_named ? 2.2 : 1.4};
	book_check(worksheet_insert_chart_opt(sheet, STATISTICS + 2, STATISTIC, chart, &size));
	return sheet;
}

static void write_scatter(const ChartSheets *sheets, const lxw_worksheet *points)
{
	enum { ENDS_COLUMN = 0, CHART_COLUMN = 2 };
	Book *book = sheets->book;
	const char *const *sides = sheets->all.sides;
	Extent values = NO_EXTENT;
	for (size_t i = 0; i < sheets->all.with_ratio; i++)
		for (Side side = BASELINE; side < SIDES; side++)
			extent_add(&values, sheets->all.rows.at[sheets->points[i].index].values[side]);
	lxw_worksheet *sheet = book_add_sheet(book, "Scatter");
	double ends[] = {values.least, values.most};
	const char *title = capitalised(keepf("%s against %s", sides[CANDIDATE], sides[BASELINE]));
	lxw_chart *chart = plot_new(book, LXW_CHART_SCATTER, chart_title(sheets, title),
	                            sides[BASELINE], sides[CANDIDATE]);
	lxw_chart_axis *axes[] = {chart->x_axis, chart->y_axis};
	for (size_t i = 0; extent_is_wide(values) && i < COUNT(axes); i++) {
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
	add_curves(sheets, chart, (PlotRange){.sheet = points, .x = OLD_VALUE, .y = NEW_VALUE},
	           PLOT_MARKS);
	plot_add_series(chart, "parity", (PlotRange){sheet, ENDS_COLUMN, ENDS_COLUMN, 0, COUNT(ends)},
	                PLOT_PARITY, 0);
	lxw_row_t top = sheets->reasons.n ? (lxw_row_t)sheets->reasons.n + 1 : 0;
	book_check(worksheet_insert_chart_opt(sheet, top, CHART_COLUMN, chart,
	                                      &(lxw_chart_options){.x_scale = 1.4, .y_scale = 1.9}));
}

static void write_charts(ChartSheets *sheets)
{
	const Findings *all = &sheets->all;
	sheets->by_series = all->is_correlation && all->series.n > 1 && all->series.n <= MOST_CURVES;
	sheets->points = findings_by_ratio(all, sheets->by_series);
	sheets->reasons = findings_reason_lines(all, MOST_REASONS);
	if (all->with_ratio <= MARKED_POINTS && !sheets->by_series) {
		ShortNames brief = short_names_for(&all->names, sheets->points, all->with_ratio);
		for (size_t i = 0; i < all->with_ratio; i++)
			PUSH(sheets->labels, short_name(&brief, sheets->points[i].index));
		abridge(sheets->labels, LONGEST_LABEL);
	}
	write_scatter(sheets, write_curve(sheets));
	if (sheets->reasons.n)
		write_left_out_rows(sheets);
}

void write_chart_sheets(Book *book, Table *table, Strings sides)
{
	ChartSheets sheets = {.book = book, .all = findings_start(sides)};
	Findings *all = &sheets.all;
	if (!feed_saw(&table->feed, "ratio") || !feed_saw(&table->feed, "baseline") ||
	    !feed_saw(&table->feed, "candidate"))
		return;
	all->ignores_verdicts = all->gets_no_table = true;
	for (table_rewind(table); table_next(table);)
		if (is_comparison(&table->record))
			findings_add(all, &table->record);
	findings_finish(all);
	/* An answer on some of the rows could be the wrong one. */
	if (all->is_correlation && all->with_ratio && table->rows == table->feed.count)
		write_answer(&sheets);
	if (all->with_ratio > MAX_ROWS || all->rows.n - all->with_ratio > MAX_ROWS)
		warn("%zu comparisons do not fit on a sheet, so there are no charts", all->rows.n);
	else if (all->with_ratio)
		write_charts(&sheets);
	findings_release(all);
	free(sheets.points);
	free(sheets.labels.at);
	free(sheets.reasons.at);
	buf_release(&sheets.name);
}
