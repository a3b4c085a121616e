#include "counter.h"

#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#endif

#include "base/number.h"
#include "io/file.h"
#include "io/path.h"
#include "process/words.h"
#include "settings.h"
#include "valgrind.h"

/* The last line of Cachegrind's file has the total. */
enum { SUMMARY_BYTES = 256 };

/* 0 if the file has none. */
static int kernel_number(const char *path)
{
	char line[32] = "";
	FILE *file = fopen(path, "re");
	if (!file)
		return 0;
	int number = fgets(line, sizeof line, file) ? (int)strtol(line, NULL, 10) : 0;
	fclose(file);
	return number;
}

/* A hardware event counts on one kind of core. Where there are several, such as cpu_core and
 * cpu_atom, each lists its "cpus". */
static Sizes find_core_kinds(void)
{
	Sizes kinds = {0};
	glob_t lists = {0};
	if (invocation.count == COUNTED_INSTRUCTIONS)
		glob("/sys/bus/event_source/devices/*/cpus", 0, NULL, &lists);
	for (size_t i = 0; lists.gl_pathc > 1 && i < lists.gl_pathc; i++)
		PUSH(kinds, (size_t)kernel_number(path_join(dirname(lists.gl_pathv[i]), "type")));
	globfree(&lists);
	if (!kinds.n)
		PUSH(kinds, 0);
	return kinds;
}

/* The event is ours and switched off. The next child inherits it, and its exec switches it on. */
static int open_event(uint64_t core_kind)
{
#ifdef __linux__
	enum { KIND_SHIFT = 32 }; /* PERF_PMU_TYPE_SHIFT, which headers before Linux 5.13 lack */
	bool hardware = invocation.count == COUNTED_INSTRUCTIONS;
	struct perf_event_attr event = {
	    .size = sizeof event,
	    .type = hardware ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE,
	    .config = hardware ? core_kind << KIND_SHIFT | PERF_COUNT_HW_INSTRUCTIONS
	                       : PERF_COUNT_SW_PAGE_FAULTS,
	    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	    .disabled = 1,
	    .inherit = 1,
	    .enable_on_exec = 1,
	    .exclude_kernel = 1,
	    .exclude_hv = 1};
	const int this_process = 0, any_cpu = -1, no_group = -1;
	return (int)syscall(SYS_perf_event_open, &event, this_process, any_cpu, no_group,
	                    PERF_FLAG_FD_CLOEXEC);
#else
	(void)core_kind;
	errno = ENOSYS;
	return -1;
#endif
}

static void close_events(RunCounter *counter)
{
	while (counter->events.n)
		close(counter->events.at[--counter->events.n]);
}

static const char *why_refused(int error)
{
	enum { MOST_THAT_ALLOWS = 2 }; /* a user to count their own programs */
	int paranoid = kernel_number("/proc/sys/kernel/perf_event_paranoid");
	if ((error == EACCES || error == EPERM) && paranoid > MOST_THAT_ALLOWS)
		return keepf("kernel.perf_event_paranoid is %d, and 'sudo sysctl "
		             "kernel.perf_event_paranoid=%d' would allow counters",
		             paranoid, MOST_THAT_ALLOWS);
	return keepf("perf_event_open: %s", strerror(error));
}

/* Returns NULL, or why none is open. */
static const char *open_events(RunCounter *counter)
{
	for (size_t i = 0; i < counter->core_kinds.n; i++) {
		int event = open_event(counter->core_kinds.at[i]);
		if (event < 0) {
			const char *cause = why_refused(errno);
			close_events(counter);
			return cause;
		}
		PUSH(counter->events, event);
	}
	return NULL;
}

/* Each event is enabled for the whole run, and running while that is on its kind of core. */
static const char *read_events(RunCounter *counter, double *count)
{
	struct {
		uint64_t count, time_enabled, time_running;
	} reading, total = {0};
	bool whole = true;
	for (size_t i = 0; i < counter->events.n; i++) {
		whole = read(counter->events.at[i], &reading, sizeof reading) == sizeof reading;
		if (!whole)
			break;
		total.count += reading.count;
		total.time_running += reading.time_running;
		if (reading.time_enabled > total.time_enabled)
			total.time_enabled = reading.time_enabled;
	}
	close_events(counter);
	if (!whole || !total.count)
		return "the kernel counted nothing";
	if (total.time_running < total.time_enabled)
		return "the counter was off for part of the run: another program may be using it";
	*count = (double)total.count;
	return NULL;
}

static RunCounter valgrind_counter(void)
{
	if (invocation.count != COUNTED_INSTRUCTIONS)
		usage_error("--counter valgrind needs --count instructions");
	if (!find_program("valgrind"))
		die("--counter valgrind: there is no valgrind on the PATH; install it");
	return (RunCounter){.field = "instructions", .source = "valgrind", .simulates = true};
}

RunCounter counter_choose(void)
{
	if (invocation.counter == COUNTER_VALGRIND)
		return valgrind_counter();
	if (invocation.count == COUNTED_NOTHING && invocation.counter == COUNTER_PERF)
		usage_error("--counter perf needs --count");
	if (invocation.count == COUNTED_NOTHING)
		return (RunCounter){0};
	bool instructions = invocation.count == COUNTED_INSTRUCTIONS;
	RunCounter kernel = {.field = instructions ? "instructions" : "page_faults",
	                     .source = "perf_event",
	                     .core_kinds = find_core_kinds()};
	const char *cause = open_events(&kernel);
	close_events(&kernel);
	if (!cause)
		return kernel;
	if (!instructions)
		die("cannot count %s: %s", kernel.field, cause);
	if (invocation.counter == COUNTER_PERF || !find_program("valgrind"))
		die("cannot count instructions: %s; --counter valgrind needs only Valgrind installed",
		    cause);
	inform("there is no counter of instructions here (%s), so Valgrind counts them", cause);
	counter_release(&kernel);
	return valgrind_counter();
}

static bool add_summary(const char *path, double *count)
{
	static const char label[] = "\nsummary:";
	Buf tail = {0};
	double instructions;
	const char *line =
	    file_read_tail(path, SUMMARY_BYTES, &tail) ? str_find(buf_str(&tail), label) : NULL;
	bool found = line && number_parse(str_trim(str(line + strlen(label))), &instructions);
	if (found)
		*count += instructions;
	buf_release(&tail);
	return found;
}

static const char *read_valgrind(const char *folder, double *count)
{
	Strings files = folder_list(folder);
	bool whole = files.n > 0;
	for (size_t i = 0; i < files.n; i++)
		whole &= add_summary(files.at[i], count);
	free(files.at);
	run_folder_remove();
	return whole ? NULL : "Valgrind left no count of instructions";
}

const char *const *counter_start(RunCounter *counter, const char *const *argv)
{
	if (counter->simulates) {
		counter->folder = run_folder_make();
		return under_valgrind(&counter->argv, "cachegrind", counter->folder, argv);
	}
	const char *cause = open_events(counter);
	if (cause)
		die("cannot count %s: %s", counter->field, cause);
	return argv;
}

const char *counter_stop(RunCounter *counter, double *count)
{
	*count = 0;
	if (!counter->field)
		return NULL;
	return counter->simulates ? read_valgrind(counter->folder, count) : read_events(counter, count);
}

void counter_release(RunCounter *counter)
{
	free(counter->core_kinds.at);
	free(counter->events.at);
	free(counter->argv.at);
}
