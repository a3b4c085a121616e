#include "plot.h"

enum { LINE_COLOUR = 0x2f6db5, PARITY_COLOUR = 0x808080, GRID_COLOUR = 0xe0e0e0, MARK_SIZE = 6 };

lxw_chart *plot_new(Book *book, uint8_t type, const char *title, const char *x, const char *y)
{
	lxw_chart *chart = workbook_add_chart(book->workbook, type);
	if (!chart)
		die("out of memory");
	chart_title_set_name(chart, title);
	chart_axis_set_name(chart->x_axis, x);
	chart_axis_set_name(chart->y_axis, y);
	chart_axis_set_num_format(chart->x_axis, "General");
	chart_axis_set_num_format(chart->y_axis, "General");
	chart_axis_major_gridlines_set_line(chart->y_axis, &(lxw_chart_line){.color = GRID_COLOUR});
	chart_legend_set_position(chart, LXW_CHART_LEGEND_BOTTOM);
	return chart;
}

lxw_chart_series *plot_add_series(lxw_chart *chart, const char *name, const lxw_worksheet *sheet,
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

void plot_mark_points(lxw_chart_series *series)
{
	chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
	chart_series_set_marker_size(series, MARK_SIZE);
	chart_series_set_marker_fill(series, &(lxw_chart_fill){.color = LINE_COLOUR});
	chart_series_set_marker_line(series, &(lxw_chart_line){.color = LINE_COLOUR});
}

void plot_as_parity(lxw_chart_series *series)
{
	chart_series_set_line(series, &(lxw_chart_line){.color = PARITY_COLOUR,
	                                                .width = 1.25F,
	                                                .dash_type = LXW_CHART_LINE_DASH_DASH});
	chart_series_set_marker_type(series, LXW_CHART_MARKER_NONE);
}

void plot_as_line(lxw_chart_series *series)
{
	chart_series_set_line(series, &(lxw_chart_line){.color = LINE_COLOUR, .width = 2});
}
