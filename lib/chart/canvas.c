#include "chart/canvas.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/map.h"
#include "chart/lettering.h"
#include "text/markup.h"

enum { HEADING_HEIGHT = 21, MOST_LINES = 6, SWATCH = 14, LEGEND_GAP = 14, LEGEND_RADIUS = 4 };

static const unsigned char style_sheet[] = {
#include "lib/chart/chart.css.inc"
};

Str chart_style_sheet(void)
{
	return (Str){(const char *)style_sheet, sizeof style_sheet};
}

Ink series_ink(size_t number)
{
	static const Ink inks[SERIES_INKS] = {{"hue0", MARK_DOT},
	                                      {"hue1", MARK_DIAMOND},
	                                      {"hue2", MARK_SQUARE},
	                                      {"hue3", MARK_UP},
	                                      {"hue4", MARK_DOWN}};
	return number < SERIES_INKS ? inks[number] : (Ink){"plain", MARK_DOT};
}

double scattered(size_t number)
{
	const double golden_section = 0.618034;
	return fmod((double)number * golden_section, 1) - 0.5;
}

/* A tenth of a pixel is as fine as anyone sees. */
static double rounded(double length)
{
	return round_to(length, 10);
}

static void add_text(Canvas *canvas, Spot at, const char *classes, Str text)
{
	buf_printf(&canvas->body, "<text x=\"%g\" y=\"%g\" class=\"%s\">", rounded(at.x),
	           rounded(at.y + TEXT_DROP), classes);
	add_markup_text(&canvas->body, text);
	buf_puts(&canvas->body, "</text>\n");
}

void canvas_text(Canvas *canvas, Spot at, const char *classes, const char *text)
{
	if (*text)
		add_text(canvas, at, classes, str(text));
}

void canvas_slanted_text(Canvas *canvas, Spot at, const char *text)
{
	buf_printf(&canvas->body, "<g transform=\"rotate(-45 %g %g)\">", rounded(at.x), rounded(at.y));
	add_text(canvas, at, "end", str(text));
	buf_puts(&canvas->body, "</g>\n");
}

/* `size` is that of the font, against the usual one. */
static void add_paragraph(Canvas *canvas, const char *text, const char *classes, double size,
                          double line_height)
{
	double room = (canvas->width - 2 * CHART_MARGIN) / size;
	if (*text)
		buf_separate(&canvas->description,
		             str_ends(buf_str(&canvas->description), ".") ? " " : ". ");
	buf_puts(&canvas->description, text);
	for (Str rest = str(text_fit(text, room * MOST_LINES)); rest.n;) {
		add_text(canvas, (Spot){CHART_MARGIN, canvas->y + line_height / 2}, classes,
		         text_take_line(&rest, room));
		canvas->y += line_height;
	}
}

void canvas_subheading(Canvas *canvas, const char *text)
{
	const double bold_size = 1.06;
	canvas->y += LABEL_GAP;
	add_paragraph(canvas, text, "strong", bold_size, LINE_HEIGHT);
}

void canvas_note(Canvas *canvas, const char *text)
{
	add_paragraph(canvas, text, "soft", 1, LINE_HEIGHT);
}

void canvas_heading(Canvas *canvas, const char *title, const char *subtitle)
{
	const double heading_size = 1.32; /* 15 pixels and bold */
	title = canvas->title ? canvas->title : title;
	canvas->y = *title ? CHART_MARGIN - TEXT_DROP : 0;
	add_paragraph(canvas, title, "heading", heading_size, HEADING_HEIGHT);
	canvas_note(canvas, subtitle);
	canvas->y += LABEL_GAP;
}

void canvas_finish(Canvas *canvas, Buf *out, bool whole_file)
{
	double width = canvas->width, height = ceil(canvas->y + LABEL_GAP);
	buf_printf(out, "<svg%s class=\"chart\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" ",
	           whole_file ? " xmlns=\"http://www.w3.org/2000/svg\"" : "", width, height, width,
	           height);
	buf_puts(out, "role=\"img\" aria-label=\"");
	add_markup_text(out, buf_str(&canvas->description));
	buf_puts(out, "\">\n");
	/* With paper of its own, a file is legible even where the page's theme is not the system's. */
	if (whole_file)
		buf_printf(out,
		           "<style>\n%.*s</style>\n"
		           "<rect class=\"paper\" width=\"100%%\" height=\"100%%\" rx=\"6\"/>\n",
		           STR_ARG(chart_style_sheet()));
	buf_add(out, buf_str(&canvas->body));
	buf_puts(out, "</svg>\n");
	buf_release(&canvas->body);
	buf_release(&canvas->description);
}

void canvas_legend(Canvas *canvas, const LegendEntry *entries, size_t count)
{
	double x = CHART_MARGIN, right = canvas->width - CHART_MARGIN;
	for (size_t i = 0; i < count; i++) {
		const char *text = text_fit(entries[i].text, right - CHART_MARGIN - SWATCH);
		double width = SWATCH + text_width(str(text));
		if (i && x + width > right) {
			x = CHART_MARGIN;
			canvas->y += LINE_HEIGHT;
		}
		double y = canvas->y + LINE_HEIGHT / 2.0;
		canvas_mark(canvas, (Spot){x + LEGEND_RADIUS + 1, y}, entries[i].ink, LEGEND_RADIUS);
		canvas_text(canvas, (Spot){x + SWATCH, y}, "soft", text);
		x += width + LEGEND_GAP;
	}
	if (count)
		canvas->y += LINE_HEIGHT + LABEL_GAP;
}

void canvas_line(Canvas *canvas, Spot from, Spot to, const char *classes)
{
	buf_printf(&canvas->body, "<path class=\"line %s\" d=\"M%g %gL%g %g\"/>\n", classes,
	           rounded(from.x), rounded(from.y), rounded(to.x), rounded(to.y));
}

void canvas_box(Canvas *canvas, Box box, const char *classes)
{
	buf_printf(&canvas->body, "<rect class=\"%s\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"/>\n",
	           classes, rounded(box.left), rounded(box.top), rounded(box.right - box.left),
	           rounded(box.bottom - box.top));
}

/* The factors give the shapes about the same area as the dot. */
static void add_outline(Buf *out, Spot at, MarkShape shape, double radius)
{
	double r = rounded(radius), tip = rounded(radius * 1.25), side = rounded(radius * 0.9);
	buf_printf(out, "M%g %g", rounded(at.x), rounded(at.y));
	switch (shape) {
	case MARK_DOT:
		buf_printf(out, "m%g 0a%g %g 0 1 0 0 .01z", r, r, r);
		break;
	case MARK_DIAMOND:
		buf_printf(out, "m0 %gl%g %g %g %g %g %gz", -tip, tip, tip, -tip, tip, -tip, -tip);
		break;
	case MARK_SQUARE:
		buf_printf(out, "m%g %gh%gv%gh%gz", -side, -side, 2 * side, 2 * side, -2 * side);
		break;
	case MARK_UP:
		buf_printf(out, "m0 %gl%g %gh%gz", -tip, tip, tip + side, -2 * tip);
		break;
	case MARK_DOWN:
		buf_printf(out, "m0 %gl%g %gh%gz", tip, tip, -tip - side, -2 * tip);
		break;
	}
}

void canvas_mark(Canvas *canvas, Spot at, Ink ink, double radius)
{
	buf_printf(&canvas->body, "<path class=\"mark %s\" d=\"", ink.colour);
	add_outline(&canvas->body, at, ink.shape, radius);
	buf_puts(&canvas->body, "\"/>\n");
}

void canvas_crowd(Canvas *canvas, const Spot *spots, size_t count, Ink ink, double radius)
{
	if (!count)
		return;
	Map pixels = {0};
	buf_printf(&canvas->body, "<path class=\"mark crowd %s\" d=\"", ink.colour);
	for (size_t i = 0; i < count; i++) {
		long pixel[] = {lround(spots[i].x), lround(spots[i].y)};
		if (map_add(&pixels, BYTES_OF(pixel)))
			add_outline(&canvas->body, spots[i], ink.shape, radius);
	}
	buf_puts(&canvas->body, "\"/>\n");
	map_release(&pixels);
}

static void add_vertex(Buf *out, double x, double y)
{
	buf_printf(out, "%g,%g ", rounded(x), rounded(y));
}

/* Spots that share a column of pixels are drawn as their extremes, which bounds the size. */
void canvas_polyline(Canvas *canvas, const Spot *spots, size_t count, const char *classes)
{
	buf_printf(&canvas->body, "<polyline class=\"line %s\" points=\"", classes);
	for (size_t start = 0, end = 0; start < count; start = end) {
		size_t top = start, bottom = start;
		for (; end < count && floor(spots[end].x) == floor(spots[start].x); end++) {
			top = spots[end].y < spots[top].y ? end : top;
			bottom = spots[end].y > spots[bottom].y ? end : bottom;
		}
		for (size_t i = start; i < end; i++)
			if (i == start || i == top || i == bottom || i + 1 == end)
				add_vertex(&canvas->body, spots[i].x, spots[i].y);
	}
	buf_puts(&canvas->body, "\"/>\n");
}

void canvas_begin_hint(Canvas *canvas, const char *hint)
{
	buf_puts(&canvas->body, "<g><title>");
	add_markup_text(&canvas->body, str(hint));
	buf_puts(&canvas->body, "</title>");
}

void canvas_end_hint(Canvas *canvas)
{
	buf_puts(&canvas->body, "</g>\n");
}
