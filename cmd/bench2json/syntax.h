/* What input.c asks of json.c. */
#pragma once

#include "format.h"

bool starts_like_json(Str text);
/* NULL, with `error` set, for a fault. A key that repeats sets `error` and still gives the value.
 */
json_t *load_json(Str text, json_error_t *error);
