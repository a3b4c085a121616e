#include "chart/lettering.h"

#include <math.h>

#include "base/utf8.h"

/* A little over Helvetica's widths at 12 pixels, so that a wider fallback font fits too. */
static const double THIN = 3.7, SLIM = 4.4, USUAL = 6.8, CAPITAL = 8.5, BROAD = 10.8, FULL = 12.5;

static double glyph_width(Str glyph)
{
	char c = *glyph.p;
	if (!is_ascii(c))
		return utf8_width(glyph) > 1 ? FULL : CAPITAL;
	if (c < ' ')
		return USUAL * (double)strlen("\\u0000");
	if (strchr("ijlI.,:;'|! ", c))
		return THIN;
	if (strchr("frt-/()[]\"", c))
		return SLIM;
	if (strchr("mwMW%@", c))
		return BROAD;
	return c >= 'A' && c <= 'Z' ? CAPITAL : USUAL;
}

static Str take_glyph(Str *text)
{
	const char *start = text->p;
	utf8_next(text);
	return str_between(start, text->p);
}

double text_width(Str text)
{
	double width = 0;
	while (text.n)
		width += glyph_width(take_glyph(&text));
	return width;
}

double widest_text(Strings texts)
{
	double width = 0;
	for (size_t i = 0; i < texts.n; i++)
		width = fmax(width, text_width(str(texts.at[i])));
	return width;
}

/* The longest start of `text` that fits; at least one character. */
static Str start_within(Str text, double width)
{
	Str rest = text, start = {text.p, 0};
	while (rest.n) {
		Str glyph = take_glyph(&rest);
		width -= glyph_width(glyph);
		if (width < 0 && start.n)
			break;
		start.n += glyph.n;
	}
	return start;
}

const char *text_fit(const char *text, double width)
{
	/* The start says what was run, and the end with which parameters. */
	const double share_of_start = 0.5;
	Str whole = str(text);
	double excess = text_width(whole) - width;
	if (excess <= 0)
		return text;
	Str start = start_within(whole, width * share_of_start), end = str_skip(whole, start.n);
	for (excess += FULL; excess > 0 && end.n;)
		excess -= glyph_width(take_glyph(&end));
	return keepf("%.*s…%.*s", STR_ARG(start), STR_ARG(end));
}

Str text_take_line(Str *text, double width)
{
	Str line = start_within(*text, width);
	const char *space = str_last(line, ' ');
	if (line.n < text->n && text->p[line.n] != ' ' && space && space > line.p)
		line = str_between(line.p, space);
	*text = str_trim(str_skip(*text, line.n));
	return line;
}
