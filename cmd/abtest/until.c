#include "until.h"

#include <math.h>

StoppingFields stopping_fields(const Record *sample)
{
	return (StoppingFields){record_get(sample, "until_metric"), record_get(sample, "until_pct"),
	                        record_get(sample, "until_comparisons"),
	                        record_get(sample, "until_elapsed")};
}

void stopping_read(const StoppingFields *fields, const Record *sample, StoppingRule *rule)
{
	static const double largest_family = 1e15;
	if (field_is_null(fields->metric))
		return;
	double limit = field_number(sample, fields->limit);
	if (!(limit >= 0))
		die_at(sample->place, "\"until_pct\" must be a number, 0 or more, got %.*s",
		       STR_ARG(field_json(fields->limit)));
	if (!rule->metric) {
		rule->metric = field_keep(fields->metric);
		rule->limit_pct = limit;
	}
	/* Of several studies of one test, the strictest counts. */
	rule->limit_pct = fmin(rule->limit_pct, limit);
	double family = fmax((double)rule->family, field_number(sample, fields->family));
	rule->family = (size_t)fmin(family, largest_family);
	rule->elapsed = fmax(rule->elapsed, field_number(sample, fields->elapsed));
}
