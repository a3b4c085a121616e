#include "chart/rows.h"

#include <math.h>

#include "chart/abridge.h"
#include "chart/lettering.h"

enum { COLUMN_GAP = 12, SHORT_FIGURE = 64, MOST_NAME_LINES = 4 };

static int lines_in(Str text, double width)
{
	int lines = 0;
	for (; text.n; lines++)
		text_take_line(&text, width);
	return lines;
}

void rows_lay_out(RowLayout *layout, const Canvas *canvas, double plot_height)
{
	double room = canvas->width - 2 * CHART_MARGIN,
	       figures = widest_text(layout->figures) + COLUMN_GAP;
	layout->height = plot_height;
	layout->left = CHART_MARGIN;
	layout->right = canvas->width - CHART_MARGIN;
	if (canvas->width >= NARROW_CHART && figures < room / 3 && abridge(layout->names, room / 2)) {
		layout->name_width = widest_text(layout->names) + 1;
		layout->left += layout->name_width + COLUMN_GAP;
		layout->right -= figures;
		return;
	}
	/* A short figure keeps its column, so that no line of the plot runs through it. */
	if (figures < SHORT_FIGURE + COLUMN_GAP)
		layout->right -= figures;
	layout->name_width = fmax(room - figures, room / 3);
	for (int lines = 1; lines <= MOST_NAME_LINES; lines++)
		if (abridge(layout->names, layout->name_width * lines))
			break;
	layout->name_lines = 1;
	for (size_t i = 0; i < layout->names.n; i++) {
		int lines = lines_in(str(layout->names.at[i]), layout->name_width);
		layout->name_lines = lines > layout->name_lines ? lines : layout->name_lines;
	}
	layout->height += layout->name_lines * LINE_HEIGHT;
}

double row_draw_texts(Canvas *canvas, const RowLayout *layout, size_t row,
                      const char *figure_classes)
{
	double middle = canvas->y + layout->height / 2, text_y = middle;
	Str name = str(layout->names.at[row]);
	if (layout->name_lines) {
		/* The name is nearer to its own plot than to the one above. */
		text_y = canvas->y + layout->name_lines * LINE_HEIGHT - TEXT_DROP / 2.0;
		middle += layout->name_lines * LINE_HEIGHT / 2.0 + TEXT_DROP / 2.0;
	}
	const char *halo = layout->name_lines ? "halo" : "";
	for (int above = lines_in(name, layout->name_width); above-- > 0;)
		canvas_text(canvas, (Spot){CHART_MARGIN, text_y - above * LINE_HEIGHT}, halo,
		            keep(text_take_line(&name, layout->name_width)));
	double right = canvas->width - CHART_MARGIN;
	canvas_text(canvas, (Spot){right, text_y}, keepf("end %s %s", halo, figure_classes),
	            text_fit(layout->figures.at[row], right - CHART_MARGIN - layout->name_width));
	canvas->y += layout->height;
	return middle;
}

void rows_release(RowLayout *layout)
{
	free(layout->names.at);
	free(layout->figures.at);
}
