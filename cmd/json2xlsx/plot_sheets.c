/* The S-curve, whose sheet holds the points, and the scatter of the same points. */
#include <math.h>

#include "charts.h"
#include "plot.h"
#include "stats/summary.h"

/* The columns of the S-curve's sheet. */
enum { RANK, NAME, RATIO, PARITY, OLD_VALUE, NEW_VALUE, STATISTIC = NEW_VALUE + 2, VALUE };
enum { LEFT_OUT = VALUE + 2, LABEL = LEFT_OUT + 2 };
enum { STATISTICS = 5 };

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

static void write_point(ChartSheets *sheets, lxw_worksheet *sheet, lxw_row_t row, size_t number)
{
	Book *book = sheets->book;
	const Pair *pair = &sheets->pairs.rows.at[number];
	book_write_number((Cell){sheet, row, RANK}, row, NULL);
	write_name(sheets, (Cell){sheet, row, NAME}, number);
	book_write_number((Cell){sheet, row, RATIO}, pair->ratio,
	                  book->styles[pair->ratio < LEAST_IN_DECIMALS ? STYLE_TINY : STYLE_SMALL]);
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
	enum { ENDS_COLUMN = 0, CHART_COLUMN = 2 };
	Book *book = sheets->book;
	Extent values = sheets->pairs.values;
	lxw_worksheet *sheet = book_add_sheet(book, "Scatter");
	bool logarithmic = extent_is_wide(values);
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

void write_plots(ChartSheets *sheets)
{
	write_scatter(sheets, write_curve(sheets));
}
