#include "report/figure.h"

#include <math.h>

#include "base/number.h"
#include "records/metric.h"
#include "records/role.h"

void add_figure(Buf *out, Str metric, double value, int digits)
{
	(void)metric;
	if (isfinite(value))
		number_format_rounded(out, value, digits);
}

void add_figure_as_read(Buf *out, Str metric, Str json, int digits)
{
	double value;
	if (!digits || number_is_integer(json) || !number_parse(json, &value))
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
