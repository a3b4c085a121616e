/* Headers as field names. */
#pragma once

#include "base/buf.h"

/* A header as a field name: "Peak Memory (KB)" is peak_memory_kb, and "GB/s" is gb_per_sec. */
void snake_case(Buf *out, Str header);
