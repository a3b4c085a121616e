#include "history/position.h"

#include <math.h>

#include "base/date.h"
#include "units/duration.h"

double position_of(const Record *record, const Field *field)
{
	if (!field || field->type != VALUE_STRING || !isnan(field_number_or_nan(field)))
		return field_number(record, field);
	Buf scratch = {0};
	Str text = str_trim(field_text(field, &scratch));
	double seconds;
	if (is_placeholder(text))
		seconds = NAN;
	else if (!date_parse(text, &seconds) && !duration_parse(text, &seconds))
		die_at(record->place,
		       "\"%.*s\" must be a number, got %.*s; a duration such as 100us or a date such as "
		       "2026-01-31T12:00:00Z will also do",
		       STR_ARG(field->name), STR_ARG(str_excerpt(field->json)));
	buf_release(&scratch);
	return seconds;
}
