#include "records/restated.h"

const Words metric_column_names =
    WORDS("metric", "metrics", "metric_name", "measure", "measurement", "stat", "counter");
const Words unit_column_names = WORDS("unit", "units", "time_unit", "uom");

bool is_value_column(Str name)
{
	return is_one_of(name, WORDS("value", "result", "score", "val"));
}

StatedMetric restated_metric(Str column, Str metric, Str unit)
{
	static Buf label;
	label.n = 0;
	if (!is_value_column(column))
		buf_printf(&label, "%.*s ", STR_ARG(column));
	buf_add(&label, str_trim(metric));
	unit = str_trim(unit);
	return metric_from_unit(buf_str(&label), is_placeholder(unit) ? STR("") : unit);
}

static const Field *text_among(const Record *record, Words names)
{
	for (; *names; names++) {
		const Field *field = record_get(record, *names);
		if (field && field->type == VALUE_STRING)
			return field;
	}
	return NULL;
}

bool metric_is_restated(const Record *record, Str name)
{
	static Buf metric_text, unit_text;
	if (metric_is_known(name))
		return false;
	const Field *metric = text_among(record, metric_column_names);
	const Field *unit = text_among(record, unit_column_names);
	if (!metric && !unit)
		return false;
	const char *field =
	    restated_metric(name, field_text(metric, &metric_text), field_text(unit, &unit_text)).field;
	return !str_eq_nocase(name, str(field)) && record_get(record, field);
}
