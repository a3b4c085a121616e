#include "process/usage.h"

#include <math.h>
#include <time.h>

#include "base/clock.h"
#include "process/linux.h"

/* This clock counts nanoseconds, where /proc counts hundredths of a second. */
static double own_cpu_seconds(pid_t pid)
{
	clockid_t clock;
	return clock_getcpuclockid(pid, &clock) == 0 ? clock_seconds(clock) : 0;
}

ChildUsage child_usage(const Child *child)
{
	ChildUsage usage = {0};
	bool found = false;
	ProcessList processes = list_processes();
	for (size_t i = 0; child->pid && i < processes.n; i++) {
		ProcessEntry process = processes.at[i];
		if (process.group != child->pid && process.session != child->pid)
			continue;
		found = true;
		usage.cpu_seconds += own_cpu_seconds(process.pid) + process.reaped_cpu_seconds;
		usage.peak_memory_kb += process_peak_memory_kb(process.pid);
	}
	free(processes.at);
	return found ? usage : (ChildUsage){NAN, NAN};
}
