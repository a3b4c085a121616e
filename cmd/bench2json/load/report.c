#include "report.h"

#include "base/arithmetic.h"

double time_in_report(const Input *input, Str text, const char *unit)
{
	Str digits = text;
	while (digits.n && is_letter(digits.p[digits.n - 1]))
		digits.n--;
	Str stated = str_skip(text, digits.n);
	if (str_is(stated, "m"))
		stated = STR("min");
	return in_unit_of(input, "time_us", printed_number(input, digits, DECIMAL_POINT),
	                  stated.n ? stated : str(unit));
}

double share_pct(double part, double whole)
{
	return whole > 0 ? round_to(100 * part / whole, 100) : 0;
}

void set_errors(Input *input, double errors, double attempts)
{
	if (errors >= attempts)
		set_failed(input, STR("no request succeeded"));
	else
		set_number(input, "errors_pct", share_pct(errors, attempts));
}
