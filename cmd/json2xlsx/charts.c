/* For comparisons: the ratios in rising order, and candidate against baseline. */
#include <math.h>

#include "book.h"
#include "stats/sort.h"
#include "stats/summary.h"

enum { RANK, NAME, RATIO, PARITY, BASELINE, CANDIDATE, GAP, STATISTIC, VALUE };
enum {
	STATISTICS = 5,
	MAX_POINTS = 1048575,
	MARKED_POINTS = 200,
	LINE_COLOUR = 0x2f6db5,
	PARITY_COLOUR = 0x808080
};

typedef struct {
	Str name;
	double baseline, candidate;
} Point;

typedef struct {
	VEC(Point) points;
	Doubles ratios;
	double least, most; /* of all baselines and candidates */
	Arena names;
} Curve;

static Curve gather_points(Table *table)
{
	Curve curve = {.least = INFINITY};
	Lookup ratio = {.name = "ratio"}, baseline = {.name = "baseline"},
	       candidate = {.name = "candidate"}, metric = {.name = "metric"};
	Buf name = {0}, scratch = {0};
	table_return(table, (TableMark){0});
	while (table_next(table)) {
		const Record *record = &table->record;
		double value = field_number_or_nan(look_up(&ratio, record));
		Point point = {{0},
		               field_number_or_nan(look_up(&baseline, record)),
		               field_number_or_nan(look_up(&candidate, record))};
		if (!(value > 0))
			continue;
		name.n = 0;
		describe_identity(&name, record);
		buf_separate(&name, " ");
		buf_add(&name, field_text(look_up(&metric, record), &scratch));
		point.name = arena_copy(&curve.names, buf_str(&name));
		curve.least = fmin(curve.least, fmin(point.baseline, point.candidate));
		curve.most = fmax(curve.most, fmax(point.baseline, point.candidate));
		PUSH(curve.points, point);
		PUSH(curve.ratios, value);
	}
	buf_release(&name);
	buf_release(&scratch);
	return curve;
}

static void write_titles(Book *book, Cell cell, const char *titles)
{
	for (Str rest = str(titles); rest.n; cell.column++) {
		Str title = str_cut(&rest, '|');
		book_check(worksheet_set_column(cell.sheet, cell.column, cell.column,
		                                str_is(title, "name") ? 50
		                                : title.n             ? 12
		                                                      : 3,
		                                NULL));
		if (title.n)
			book_write_text(book, cell, title, book->styles[STYLE_HEADER]);
	}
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

static void write_point(Book *book, lxw_worksheet *sheet, lxw_row_t row, const Point *point,
                        double ratio)
{
	book_write_number((Cell){sheet, row, RANK}, row, NULL);
	book_write_text(book, (Cell){sheet, row, NAME}, point->name, NULL);
	book_write_number((Cell){sheet, row, RATIO}, ratio,
	                  book->styles[ratio < 0.01 ? STYLE_TINY : STYLE_SMALL]);
	book_write_number((Cell){sheet, row, PARITY}, 1, NULL);
	book_write_number((Cell){sheet, row, BASELINE}, point->baseline,
	                  book_number_style(book, point->baseline));
	book_write_number((Cell){sheet, row, CANDIDATE}, point->candidate,
	                  book_number_style(book, point->candidate));
}

static lxw_chart *new_chart(Book *book, uint8_t type, const char *title, const char *x,
                            const char *y)
{
	lxw_chart *chart = workbook_add_chart(book->workbook, type);
	if (!chart)
		die("out of memory");
	chart_title_set_name(chart, title);
	chart_axis_set_name(chart->x_axis, x);
	chart_axis_set_name(chart->y_axis, y);
	chart_axis_set_num_format(chart->x_axis, "General");
	chart_axis_set_num_format(chart->y_axis, "General");
	chart_axis_major_gridlines_set_line(chart->y_axis, &(lxw_chart_line){.color = 0xe0e0e0});
	chart_legend_set_position(chart, LXW_CHART_LEGEND_BOTTOM);
	return chart;
}

static lxw_chart_series *add_series(lxw_chart *chart, const char *name, const lxw_worksheet *sheet,
                                    lxw_col_t x, lxw_col_t y, size_t rows)
{
	lxw_chart_series *series = chart_add_series(chart, NULL, NULL);
	if (!series)
		die("out of memory");
	chart_series_set_name(series, name);
	chart_series_set_categories(series, sheet->name, 1, x, (lxw_row_t)rows, x);
	chart_series_set_values(series, sheet->name, 1, y, (lxw_row_t)rows, y);
	return series;
}

static void mark_points(lxw_chart_series *series)
{
	chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
	chart_series_set_marker_size(series, 6);
	chart_series_set_marker_fill(series, &(lxw_chart_fill){.color = LINE_COLOUR});
	chart_series_set_marker_line(series, &(lxw_chart_line){.color = LINE_COLOUR});
}

static void draw_as_parity(lxw_chart_series *series)
{
	chart_series_set_line(series, &(lxw_chart_line){.color = PARITY_COLOUR,
	                                                .width = 1.25F,
	                                                .dash_type = LXW_CHART_LINE_DASH_DASH});
	chart_series_set_marker_type(series, LXW_CHART_MARKER_NONE);
}

static lxw_worksheet *write_curve(Book *book, Curve *curve)
{
	size_t n = curve->points.n;
	lxw_worksheet *sheet = book_add_sheet(book, "S-curve");
	Ranked *order = sorted_with_places(curve->ratios.at, n);
	sort_doubles(curve->ratios.at, n);
	write_titles(book, (Cell){sheet, 0, RANK},
	             "rank|name|ratio|parity|baseline|candidate||statistic|of ratio");
	worksheet_freeze_panes(sheet, 1, 0);
	for (lxw_row_t row = 1; row <= n || row <= STATISTICS; row++) {
		if (row <= n)
			write_point(book, sheet, row, &curve->points.at[order[row - 1].index],
			            order[row - 1].value);
		if (row <= STATISTICS)
			write_statistic(book, sheet, row, &curve->ratios);
	}
	free(order);

	lxw_chart *chart =
	    new_chart(book, LXW_CHART_LINE, "Ratios in rising order", "rank", "candidate / baseline");
	lxw_chart_series *ratios = add_series(chart, "ratio", sheet, RANK, RATIO, n);
	chart_series_set_line(ratios, &(lxw_chart_line){.color = LINE_COLOUR, .width = 2});
	if (n <= MARKED_POINTS)
		mark_points(ratios);
	draw_as_parity(add_series(chart, "parity (1.0)", sheet, RANK, PARITY, n));
	book_check(worksheet_insert_chart_opt(sheet, STATISTICS + 2, STATISTIC, chart,
	                                      &(lxw_chart_options){.x_scale = 1.4, .y_scale = 1.4}));
	return sheet;
}

static void write_scatter(Book *book, const Curve *curve, const lxw_worksheet *points)
{
	lxw_worksheet *sheet = book_add_sheet(book, "Scatter");
	bool logarithmic = curve->least > 0 && curve->most / curve->least > 30;
	double ends[] = {curve->least, curve->most};
	lxw_chart *chart =
	    new_chart(book, LXW_CHART_SCATTER, "Candidate against baseline", "baseline", "candidate");
	lxw_chart_axis *axes[] = {chart->x_axis, chart->y_axis};
	for (size_t i = 0; logarithmic && i < COUNT(axes); i++) {
		ends[0] = pow(10, floor(log10(curve->least)));
		ends[1] = pow(10, ceil(log10(curve->most)));
		chart_axis_set_log_base(axes[i], 10);
		chart_axis_set_min(axes[i], ends[0]);
		chart_axis_set_max(axes[i], ends[1]);
		chart_axis_set_crossing(axes[i], ends[0]);
	}
	write_titles(book, (Cell){sheet, 0, 0}, "parity line");
	for (lxw_row_t row = 1; row <= COUNT(ends); row++)
		book_write_number((Cell){sheet, row, 0}, ends[row - 1],
		                  book_number_style(book, ends[row - 1]));
	mark_points(add_series(chart, "comparisons", points, BASELINE, CANDIDATE, curve->points.n));
	draw_as_parity(add_series(chart, "candidate = baseline", sheet, 0, 0, COUNT(ends)));
	book_check(worksheet_insert_chart_opt(sheet, 0, 2, chart,
	                                      &(lxw_chart_options){.x_scale = 1.4, .y_scale = 1.9}));
}

void write_chart_sheets(Book *book, Table *table)
{
	if (!feed_saw(&table->feed, "ratio") || !feed_saw(&table->feed, "baseline") ||
	    !feed_saw(&table->feed, "candidate"))
		return;
	Curve curve = gather_points(table);
	if (curve.points.n > MAX_POINTS)
		warn("%zu ratios do not fit on a sheet, so there are no charts", curve.points.n);
	else if (curve.points.n)
		write_scatter(book, &curve, write_curve(book, &curve));
	free(curve.points.at);
	free(curve.ratios.at);
	arena_release(&curve.names);
}
