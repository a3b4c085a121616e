#include "plot.h"

#include "base/utf8.h"
#include "text/markup.h"

enum { PARITY_COLOUR = 0x808080, GRID_COLOUR = 0xe0e0e0, MARK_SIZE = 6 };

static const lxw_color_t colours[] = {0x2f6db5, 0xc94f00, 0x00896a, 0xb4588f, 0x9a7400};

/* The library takes a name that starts with "=" for a formula, and passes control codes on. */
static const char *as_text(const char *name)
{
	if (!name)
		return NULL;
	Buf text = {0};
	buf_puts(&text, *name == '=' || !*name ? " " : "");
	for (Str rest = str(name); rest.n;) {
		uint32_t code = utf8_next(&rest);
		utf8_encode(&text, is_unshowable(code) ? REPLACEMENT_CHARACTER : code);
	}
	return buf_keep(&text);
}

lxw_chart *plot_new(Book *book, uint8_t type, const char *title, const char *x, const char *y)
{
	lxw_chart *chart = workbook_add_chart(book->workbook, type);
	if (!chart)
		die("out of memory");
	chart_title_set_name(chart, as_text(title));
	chart_axis_set_name(chart->x_axis, as_text(x));
	chart_axis_set_name(chart->y_axis, as_text(y));
	chart_axis_set_num_format(chart->x_axis, "General");
	chart_axis_set_num_format(chart->y_axis, "General");
	chart_axis_major_gridlines_set_line(chart->y_axis, &(lxw_chart_line){.color = GRID_COLOUR});
	chart_legend_set_position(chart, LXW_CHART_LEGEND_BOTTOM);
	return chart;
}

void plot_add_series(lxw_chart *chart, const char *name, PlotRange range, PlotLook look,
                     size_t number)
{
	lxw_chart_series *series = chart_add_series(chart, NULL, NULL);
	if (!series)
		die("out of memory");
	lxw_row_t top = (lxw_row_t)range.first + 1, bottom = (lxw_row_t)(range.first + range.count);
	lxw_color_t colour = colours[number % COUNT(colours)];
	chart_series_set_name(series, as_text(name));
	chart_series_set_categories(series, range.sheet->name, top, range.x, bottom, range.x);
	chart_series_set_values(series, range.sheet->name, top, range.y, bottom, range.y);
	if (look == PLOT_PARITY) {
		chart_series_set_line(series, &(lxw_chart_line){.color = PARITY_COLOUR,
		                                                .width = 1.25F,
		                                                .dash_type = LXW_CHART_LINE_DASH_DASH});
		chart_series_set_marker_type(series, LXW_CHART_MARKER_NONE);
	} else if (look != PLOT_MARKS) {
		chart_series_set_line(series, &(lxw_chart_line){.color = colour, .width = 2});
	}
	if (look == PLOT_MARKS || look == PLOT_MARKED_LINE) {
		chart_series_set_marker_type(series, LXW_CHART_MARKER_CIRCLE);
		chart_series_set_marker_size(series, MARK_SIZE);
		chart_series_set_marker_fill(series, &(lxw_chart_fill){.color = colour});
		chart_series_set_marker_line(series, &(lxw_chart_line){.color = colour});
	}
}
