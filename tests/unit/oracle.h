/* Second opinions on our parsers, for the unit tests and the fuzzer. The text ends in NUL and
 * padding. */
#pragma once

#include "ndjson/field.h"

/* Whether the scanner accepts what jansson accepts, and finds the same fields. */
bool scanner_agrees(Record *record, Str text);
/* Whether a number reads as strtod reads it, and is written so that it reads back. */
bool number_agrees(Str text);
