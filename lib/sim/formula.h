/* Arithmetic in a setting: + - * / and brackets, on numbers and {field}s that are numbers. */
#pragma once

#include "ndjson/field.h"

/* False if the text is anything else, a lone number or field, or may be a date, as 2026-03 is. */
bool formula_value(const char *text, const Record *record, double *value);
