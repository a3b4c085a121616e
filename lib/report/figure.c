#include "report/figure.h"

#include <ctype.h>
#include <math.h>

#include "base/number.h"
#include "units/display.h"

void add_figure_beside(Buf *out, Str metric, double value, double neighbour, int digits)
{
	DisplayUnit unit = display_unit(metric, neighbour);
	double shown = isfinite(value) ? unit_scale_apply(unit.scale, value) : NAN;
	if (!isfinite(shown))
		return;
	number_format_rounded(out, shown, digits);
	buf_printf(out, "%s%s", unit.is_spaced ? " " : "", unit.label);
}

void add_figure(Buf *out, Str metric, double value, int digits)
{
	add_figure_beside(out, metric, value, value, digits);
}

void add_figure_as_read(Buf *out, Str metric, Str json, int digits)
{
	double value;
	bool is_count = number_is_integer(json) && !*display_unit(metric, 1).label;
	if (!digits || is_count || !number_parse(json, &value))
		buf_add(out, json);
	else
		add_figure(out, metric, value, digits);
}

void add_change(Buf *out, double percent, int digits)
{
	if (isfinite(percent) && digits)
		number_format_change(out, percent);
	else if (isfinite(percent))
		number_format(out, percent);
}

void add_ratio(Buf *out, double ratio)
{
	/* Outside these, two decimals would be too few digits or too many. */
	const double least_plain = 0.1, most_plain = 100;
	if (!isfinite(ratio))
		return;
	if (ratio >= least_plain && ratio < most_plain)
		buf_printf(out, "%.2f", ratio);
	else
		number_format_rounded(out, ratio, 2);
	buf_puts(out, "×");
}

const char *quantity_text(Str metric, double value)
{
	Buf text = {0};
	add_figure(&text, metric, value, USUAL_DIGITS);
	return text.n ? buf_keep(&text) : "no value";
}

const char *change_text(double percent)
{
	Buf text = {0};
	add_change(&text, percent, USUAL_DIGITS);
	return buf_keep(&text);
}

const char *ratio_text(double ratio)
{
	Buf text = {0};
	add_ratio(&text, ratio);
	return buf_keep(&text);
}

const char *metric_title(Str metric)
{
	return keep(display_name(metric));
}

const char *capitalised(const char *text)
{
	return *text >= 'a' && *text <= 'z' ? keepf("%c%s", *text - 'a' + 'A', text + 1) : text;
}

const char *keep_text(Buf *text)
{
	Buf spelt = {0};
	for (size_t i = 0; i < text->n; i++)
		buf_add(&spelt, text->p[i] ? (Str){&text->p[i], 1} : STR("\\u0000"));
	buf_release(text);
	return buf_keep(&spelt);
}

Str commit_abbreviated(Str commit)
{
	enum { SHORT_HASH = 7, LONGEST_WHOLE = 12 };
	for (size_t i = 0; i < commit.n; i++)
		if (!isxdigit((unsigned char)commit.p[i]))
			return commit;
	return commit.n > LONGEST_WHOLE ? (Str){commit.p, SHORT_HASH} : commit;
}
