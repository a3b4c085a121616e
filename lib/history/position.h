/* Where a record stands on an axis. */
#pragma once

#include "ndjson/field.h"

/* A number, or a duration or a date in seconds. NAN for no value; any other text is fatal. */
double position_of(const Record *record, const Field *field);
