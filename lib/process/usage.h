/* What a running child, with all that it has started, has used so far. Only Linux tells. */
#pragma once

#include "process/child.h"

/* Both are NAN if the system does not say. */
typedef struct {
	double cpu_seconds;
	double peak_memory_kb; /* the sum of the peaks of the processes that are alive */
} ChildUsage;

ChildUsage child_usage(const Child *child);
