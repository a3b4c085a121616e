#include "units/duration.h"

#include <math.h>

#include "base/clock.h"
#include "base/number.h"
#include "units/vocabulary.h"

bool duration_parse(Str text, double *seconds)
{
	Str count = text;
	while (count.n && !is_digit(count.p[count.n - 1]) && count.p[count.n - 1] != '.')
		count.n--;
	Term unit = term_of_unit(str_trim(str_skip(text, count.n)));
	if (unit.kind != TERM_UNIT || unit.dimension != DIMENSION_TIME ||
	    !number_parse(str_trim(count), seconds))
		return false;
	*seconds = unit_scale_apply(unit.scale, *seconds);
	return *seconds >= 0 && isfinite(*seconds);
}

bool duration_parse_setting(Str text, double *seconds)
{
	return duration_parse(text, seconds) || (number_parse(text, seconds) && *seconds >= 0);
}

void duration_format(Buf *out, double seconds)
{
	double whole = round(seconds);
	if (whole >= HOUR) {
		buf_printf(out, "%.0fh%02.0fm", floor(whole / HOUR), floor(fmod(whole, HOUR) / MINUTE));
	} else if (whole >= MINUTE) {
		buf_printf(out, "%.0fm%02.0fs", floor(whole / MINUTE), fmod(whole, MINUTE));
	} else {
		number_format_rounded(out, seconds, 3);
		buf_char(out, 's');
	}
}
