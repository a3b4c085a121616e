#include "until.h"

#include <math.h>

void stopping_read(StoppingReader *reader, const Record *sample, StoppingRule *rule)
{
	static const double largest_family = 1e15;
	if (reader->shape != sample->shape)
		*reader = (StoppingReader){
		    sample->shape, record_get(sample, "until_metric"), record_get(sample, "until_pct"),
		    record_get(sample, "until_comparisons"), record_get(sample, "until_elapsed")};
	if (field_is_null(reader->metric))
		return;
	double limit = field_number(sample, reader->limit);
	if (!(limit >= 0))
		die_at(sample->place, "\"until_pct\" must be a number, 0 or more, got %.*s",
		       STR_ARG(field_json(reader->limit)));
	if (!rule->metric) {
		rule->metric = field_keep(reader->metric);
		rule->limit_pct = limit;
	}
	/* Of several studies of one test, the strictest counts. */
	rule->limit_pct = fmin(rule->limit_pct, limit);
	double family = fmax((double)rule->family, field_number(sample, reader->family));
	rule->family = (size_t)fmin(family, largest_family);
	rule->elapsed = fmax(rule->elapsed, field_number(sample, reader->elapsed));
}
