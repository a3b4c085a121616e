/* All that the tools ask of Linux alone: /proc, /sys, prctl and perf_event_open. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/mem.h"

typedef struct {
	pid_t pid, parent, group, session;
	double reaped_cpu_seconds; /* of the children that it has waited for */
} ProcessEntry;

typedef VEC(ProcessEntry) ProcessList;

/* Empty where /proc is not mounted. The caller frees `at`. */
ProcessList list_processes(void);
/* NULL if the system does not say. */
const char *processor_name(void);
/* 0 if it has ended. */
double process_peak_memory_kb(pid_t pid);
/* From now on, orphaned descendants become our children. */
void become_subreaper(void);

typedef enum { EVENT_INSTRUCTIONS, EVENT_PAGE_FAULTS } KernelEvent;

/* What read(2) gives for an open event. */
typedef struct {
	uint64_t count, time_enabled, time_running;
} EventReading;

/* The kinds of core to open it on, or a single 0 for any core. The caller frees `at`. */
Sizes event_core_kinds(KernelEvent event);
/* A descriptor, or -1 and errno. The event is ours and switched off. The next child inherits it,
 * and its exec switches it on. */
int event_open(KernelEvent event, uint64_t core_kind);
const char *event_why_refused(int error);
