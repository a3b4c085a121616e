/*
 * In a table with a row for each metric, such as "latency,1.2,ms" under "metric,value,unit", a
 * number's kind is in its row and not in its header. A reader restates it under a name that says
 * so, latency_us, and keeps the column too.
 */
#pragma once

#include "records/metric.h"
#include "units/unit.h"

/* The names of the column that says what was measured, and of the one that says in what unit. */
extern const Words metric_column_names, unit_column_names;

/* Whether a column of this name holds the row's one number, as "value" does. */
bool is_value_column(Str name);
/* The field for the number under `column` in a row with this metric and unit; either may be empty.
 */
StatedMetric restated_metric(Str column, Str metric, Str unit);
/* Whether the record has this field's number again, under the name that restated_metric() gives. */
bool metric_is_restated(const Record *record, Str name);
