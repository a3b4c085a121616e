/* What /proc says of the processes and the processor. Where there is no /proc, it is nothing. */
#pragma once

#include <sys/types.h>

#include "base/mem.h"

typedef struct {
	pid_t pid, parent, group, session;
	double reaped_cpu_seconds; /* of the children that it has waited for */
} ProcessEntry;

typedef VEC(ProcessEntry) ProcessList;

/* The caller frees `at`. */
ProcessList list_processes(void);
/* NULL if the system does not say. */
const char *processor_name(void);
/* 0 if it has ended. */
double process_peak_memory_kb(pid_t pid);
