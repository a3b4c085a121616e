#include "chart/wording.h"

#include <ctype.h>
#include <math.h>

#include "base/number.h"
#include "units/display.h"

ChartUnit chart_unit(Str metric, double magnitude)
{
	DisplayUnit unit = display_unit(metric, magnitude);
	return (ChartUnit){1 / unit_scale_apply(unit.scale, 1),
	                   unit.is_spaced ? keepf(" %s", unit.label) : unit.label};
}

const char *metric_title(Str metric)
{
	return keep(display_name(metric));
}

/* With a true minus sign, and commas between the thousands. */
static void add_amount(Buf *out, double value, int digits)
{
	Buf plain = {0};
	number_format_rounded(&plain, fabs(value), digits);
	Str text = buf_str(&plain);
	size_t whole = strspn(text.p, "0123456789");
	buf_puts(out, value < 0 ? "−" : "");
	for (size_t i = 0; i < text.n; i++) {
		if (i && i < whole && (whole - i) % 3 == 0)
			buf_char(out, ',');
		buf_char(out, text.p[i]);
	}
	buf_release(&plain);
}

const char *amount_text(double value, ChartUnit unit, int digits)
{
	if (!isfinite(value / unit.size))
		return "no value";
	Buf text = {0};
	add_amount(&text, value / unit.size, digits);
	buf_puts(&text, unit.suffix);
	return buf_keep(&text);
}

const char *quantity_text(Str metric, double value)
{
	return amount_text(value, chart_unit(metric, fabs(value)), CHART_DIGITS + 1);
}

const char *percent_text(double percent, int digits)
{
	return keepf("%s%s", percent > 0 ? "+" : "", amount_text(percent, (ChartUnit){1, "%"}, digits));
}

const char *change_text(double percent)
{
	if (fabs(percent) < 0.1 || fabs(percent) >= 100)
		return percent_text(percent, 2);
	return keepf("%s%.1f%%", percent < 0 ? "−" : "+", fabs(percent));
}

const char *ratio_text(double ratio, int digits)
{
	return amount_text(ratio, (ChartUnit){1, "×"}, digits);
}

const char *count_text(size_t count)
{
	return amount_text((double)count, (ChartUnit){1, ""}, CHART_DIGITS);
}

const char *capitalised(const char *text)
{
	return *text >= 'a' && *text <= 'z' ? keepf("%c%s", *text - 'a' + 'A', text + 1) : text;
}

Str commit_abbreviated(Str commit)
{
	enum { SHORT_HASH = 7, LONGEST_WHOLE = 12 };
	for (size_t i = 0; i < commit.n; i++)
		if (!isxdigit((unsigned char)commit.p[i]))
			return commit;
	return commit.n > LONGEST_WHOLE ? (Str){commit.p, SHORT_HASH} : commit;
}
