/* Arithmetic in a setting: + - * / and brackets, on numbers and {field}s that are numbers. */
#pragma once

#include "ndjson/field.h"

/* False if the text is anything else, or a lone number or field. */
bool formula_value(const char *text, const Record *record, double *value);
