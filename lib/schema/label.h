/* In a table that is turned on its side, a row's label names its metric. */
#pragma once

#include "base/buf.h"
#include "units/better.h"

typedef struct {
	Better better;
	Str unit; /* empty if it states none */
} Label;

/* Of "Latency (ms)" or "Read throughput". All zero for one that may as well name a test. */
Label label_read(Str text);
