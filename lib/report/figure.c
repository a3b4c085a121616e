#include "report/figure.h"

#include <math.h>

#include "base/number.h"
#include "records/metric.h"
#include "records/role.h"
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

void add_p_value(Buf *out, double p, int digits)
{
	if (isfinite(p) && digits)
		buf_printf(out, "%.*g", digits, p);
	else if (isfinite(p))
		number_format(out, p);
}

void add_table_number(Buf *out, const Field *field, int digits)
{
	double value = field_number_or_nan(field);
	if (!digits || isnan(value) || is_identity_field(field->name)) {
		buf_add(out, field->json);
	} else if (is_change_field(field->name)) {
		number_format_change(out, value);
	} else {
		if (number_is_integer(field->json))
			buf_add(out, field->json);
		else
			number_format_rounded(out, value, digits);
		buf_puts(out, str_ends(field->name, "_pct") ? "%" : "");
	}
}
