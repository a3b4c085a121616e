#include "chart/rows.h"

#include <math.h>

#include "chart/lettering.h"

enum { COLUMN_GAP = 12, SHORT_FIGURE = 64 };

RowLayout row_layout(const Canvas *canvas, double name_width, double figure_width,
                     double plot_height)
{
	const double most_for_names = 0.5;
	double room = canvas->width - 2 * CHART_MARGIN;
	RowLayout layout = {.stacked = canvas->width < NARROW_CHART,
	                    .height = plot_height,
	                    .left = CHART_MARGIN,
	                    .right = canvas->width - CHART_MARGIN};
	if (layout.stacked) {
		layout.height += LINE_HEIGHT;
		/* A short figure keeps its column, so that no line of the plot runs through it. */
		if (figure_width < SHORT_FIGURE)
			layout.right -= figure_width + COLUMN_GAP;
		return layout;
	}
	layout.name_width = fmin(name_width, room * most_for_names);
	layout.left += layout.name_width + COLUMN_GAP;
	layout.right -= figure_width + COLUMN_GAP;
	return layout;
}

double row_name_room(const Canvas *canvas, const RowLayout *layout, const char *figure)
{
	if (!layout->stacked)
		return layout->name_width + 1;
	return canvas->width - 2 * CHART_MARGIN - text_width(str(figure)) - COLUMN_GAP;
}

double row_draw_texts(Canvas *canvas, const RowLayout *layout, const char *name, const char *figure,
                      const char *figure_classes)
{
	double middle = canvas->y + layout->height / 2, text_y = middle;
	double right = canvas->width - CHART_MARGIN, room = row_name_room(canvas, layout, figure);
	if (layout->stacked) {
		/* The name is nearer to its own plot than to the one above. */
		text_y = canvas->y + LINE_HEIGHT - TEXT_DROP / 2.0;
		middle += LINE_HEIGHT / 2.0 + TEXT_DROP / 2.0;
	}
	const char *halo = layout->stacked ? "halo" : "";
	canvas_text(canvas, (Spot){CHART_MARGIN, text_y}, halo, text_fit(name, room));
	canvas_text(canvas, (Spot){right, text_y}, keepf("end %s %s", halo, figure_classes), figure);
	canvas->y += layout->height;
	return middle;
}
